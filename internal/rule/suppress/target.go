package suppress

import (
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// StrictForm is the form that a rule looks for only under -strict.
const StrictForm = "strict"

// Target is a rule as directives name it.
type Target struct {
	Rule  string
	Forms []string
	// Formerly has, by form, the rule that used to report it.
	Formerly map[string]string
}

// directivesOf returns, without their places, what a comment means for the rule.
func (t Target) directivesOf(c Comment) (found Directives) {
	if c.Command == nolint {
		if c.silencesLinter() {
			found = append(found, Directive{Rule: t.Rule, Command: nolint, MayIdle: true})
		}
		return found
	}
	for _, name := range c.Names {
		directive, applies := t.named(name)
		directive.Command = c.Command
		if !c.HasReason {
			// A glob or a former name would draw this complaint from several rules.
			applies = applies && t.isSpelledBy(name)
			directive.Flaw = "gives no reason, so it suppresses nothing; say why after the rule's name"
		}
		if applies {
			found = append(found, directive)
		}
	}
	return found
}

func (t Target) isSpelledBy(name string) bool {
	rule, _, _ := strings.Cut(name, "/")
	return rule == t.Rule
}

// named reads RULE or RULE/FORM, in which either part may be a glob.
func (t Target) named(name string) (directive Directive, applies bool) {
	rule, form, namesForm := strings.Cut(name, "/")
	directive = Directive{Rule: t.Rule, Name: name, MayIdle: isGlob(name) || form == StrictForm}
	switch {
	case !matches(rule, t.Rule):
		directive.Forms, directive.MayIdle = t.formsWhere(func(own string) bool { return t.Formerly[own] == name }), true
		return directive, name != "" && directive.Forms != nil
	case !namesForm:
		return directive, true
	}
	directive.Forms = t.formsWhere(func(own string) bool { return matches(form, own) })
	if directive.Forms == nil && !isGlob(name) {
		directive.Flaw = fmt.Sprintf("names an unknown form, so it suppresses nothing; the nearest is %s/%s", t.Rule, t.nearestForm(form))
		return directive, true
	}
	return directive, directive.Forms != nil
}

func (t Target) formsWhere(holds func(form string) bool) (forms []string) {
	for _, form := range t.Forms {
		if holds(form) {
			forms = append(forms, form)
		}
	}
	return forms
}

func (t Target) nearestForm(word string) string {
	form, _ := spelling.Nearest(word, t.Forms)
	return form
}
