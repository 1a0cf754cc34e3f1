package rule

import "fmt"

// Precisions has, by RULE/FORM, the model-labelled verdicts on the findings of each form that has any.
// The corpus tool prints these counts; after a change here, run make docs.
var Precisions = map[string]Precision{}

// Precision counts the bugs among the findings of one form that were judged.
type Precision struct{ Bugs, Judged int }

func (p Precision) String() string {
	if p.Judged == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%d%% (%d of %d)", 100*p.Bugs/p.Judged, p.Bugs, p.Judged)
}

// Precision returns what has been measured of one of the rule's forms.
func (r *Rule) Precision(form string) Precision { return Precisions[Qualified(r.Name, form)] }
