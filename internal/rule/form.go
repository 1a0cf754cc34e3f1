package rule

import "slices"

// Form is one shape of a rule's findings. It is what is on or off.
type Form struct {
	Name string
	// Off forms are true but often intended, and report only when the user enables them.
	Off bool
	// Summary says in one sentence what tells this form from the rule's others.
	Summary string
}

// StrictForm is the form of the findings that only -strict asks for. No rule lists it.
const StrictForm = "strict"

// rank orders forms as the rule lists them, with the strict one last.
func (r *Rule) rank(form string) int {
	if i := slices.IndexFunc(r.Forms, func(f Form) bool { return f.Name == form }); i >= 0 {
		return i
	}
	return len(r.Forms)
}
