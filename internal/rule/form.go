package rule

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Form is one shape of a rule's findings. It is what is on or off.
type Form struct {
	Name string
	// Off forms are true but often intended, and report only when the user enables them.
	Off bool
	// Summary says in one sentence what tells this form from the rule's others.
	Summary string
	// Formerly names the rule that used to report these findings. Directives for that rule go on covering them.
	Formerly string
}

// StrictForm is the form of the findings that only -strict asks for. No rule lists it.
const StrictForm = suppress.StrictForm

// Qualified spells a form as users do.
func Qualified(rule, form string) string { return rule + "/" + form }

// FormNames lists the rule's forms.
func (r *Rule) FormNames() []string {
	var names []string
	for _, form := range r.Forms {
		names = append(names, form.Name)
	}
	return names
}

// IsOptional reports whether all the rule's forms are off unless the user enables them.
func (r *Rule) IsOptional() bool {
	return !slices.ContainsFunc(r.Forms, func(form Form) bool { return !form.Off })
}

// defaultForms is for a program that picks the analyzer itself, and so wants an optional rule to speak too.
func (r *Rule) defaultForms() []string {
	var names []string
	for _, form := range r.Forms {
		if !form.Off || r.IsOptional() {
			names = append(names, form.Name)
		}
	}
	return names
}

// Target describes the rule to the directives that may name it.
func (r *Rule) Target() suppress.Target {
	target := suppress.Target{Rule: r.Name, Forms: append(r.FormNames(), StrictForm), Formerly: map[string]string{}}
	for _, form := range r.Forms {
		if form.Formerly != "" {
			target.Formerly[form.Name] = form.Formerly
		}
	}
	return target
}

// rank orders forms as the rule lists them, with the strict one last.
func (r *Rule) rank(form string) int {
	if i := slices.IndexFunc(r.Forms, func(f Form) bool { return f.Name == form }); i >= 0 {
		return i
	}
	return len(r.Forms)
}
