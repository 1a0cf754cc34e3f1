package fixer

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Trial tries fixes on the code in memory.
type Trial struct {
	// Before is the run on the code as it is, and Lint repeats it on edited code.
	Before *outcome.Run
	Lint   func(load.Overlay) (*outcome.Run, error)
	// Unsafe takes the unsafe fixes too, and lets a fix bring another finding to light.
	Unsafe bool
	// Refuse, if set, says why a file cannot be changed.
	Refuse func(file string) error
}

// Choice is the fixes that passed a trial together.
type Choice struct {
	Changes []Change
	Skipped []Skipped
	// After is the run on the code with the changes.
	After *outcome.Run
}

// Choose writes no file. Its error is that of Lint.
func (t Trial) Choose() (*Choice, error) {
	choice := &Choice{After: t.Before}
	var wanted []outcome.Finding
	for _, finding := range t.Before.Findings {
		if finding.Fix == nil || !finding.Fix.IsSafe && !t.Unsafe {
			continue
		}
		if err := t.refusal(finding.Fix.File); err != nil {
			choice.Skipped = append(choice.Skipped, Skipped{finding, err})
		} else {
			wanted = append(wanted, finding)
		}
	}
	planned, skipped := Plan(wanted)
	choice.Skipped = append(choice.Skipped, skipped...)
	if len(planned) == 0 {
		return choice, nil
	}
	return choice, t.add(choice, fixedBy(planned))
}

func (t Trial) refusal(file string) error {
	if t.Refuse == nil {
		return nil
	}
	return t.Refuse(file)
}

func fixedBy(changes []Change) (fixed []outcome.Finding) {
	for _, change := range changes {
		fixed = append(fixed, change.Fixed...)
	}
	return fixed
}

// add takes a batch of fixes if they pass beside those already chosen. Otherwise it halves the batch, down to the fix at fault.
func (t Trial) add(choice *Choice, batch []outcome.Finding) error {
	changes, skipped := Plan(slices.Concat(fixedBy(choice.Changes), batch))
	edited := load.Overlay{}
	for _, change := range changes {
		edited[change.File] = change.after
	}
	flaw := siblingFlaw(batch, edited)
	if flaw == nil {
		after, err := t.Lint(edited)
		if err != nil {
			return err
		}
		if flaw = t.flawIn(after, batch); flaw == nil {
			choice.Changes, choice.Skipped, choice.After = changes, append(choice.Skipped, skipped...), after
			return nil
		}
	}
	if len(batch) == 1 {
		choice.Skipped = append(choice.Skipped, Skipped{batch[0], flaw})
		return nil
	}
	if err := t.add(choice, batch[:len(batch)/2]); err != nil {
		return err
	}
	return t.add(choice, batch[len(batch)/2:])
}

func siblingFlaw(batch []outcome.Finding, edited load.Overlay) error {
	isChecked := map[string]bool{}
	for _, finding := range batch {
		if dir := filepath.Dir(finding.Fix.File); !isChecked[dir] {
			isChecked[dir] = true
			if err := checkSiblings(finding.Fix.File, edited); err != nil {
				return err
			}
		}
	}
	return nil
}

// flawIn says what is wrong with the edited code that was not wrong before.
func (t Trial) flawIn(after *outcome.Run, batch []outcome.Finding) error {
	isUnlinted := func(f outcome.Finding) bool { return !slices.Contains(after.Linted, f.Package) }
	for _, problem := range after.Problems {
		// An edit moves the lines that a message names.
		isKnown := slices.ContainsFunc(t.Before.Problems, func(old outcome.Problem) bool {
			return old.Fails() && old.Package == problem.Package && (old.Message == problem.Message || !slices.ContainsFunc(batch, isUnlinted))
		})
		if problem.Fails() && !isKnown {
			return fmt.Errorf("the package would not load: %s", problem.Message)
		}
	}
	if slices.ContainsFunc(batch, isUnlinted) {
		return errors.New("the package would not load")
	}
	if t.Unsafe {
		return nil
	}
	if finding := firstNew(t.Before, after); finding != nil {
		return fmt.Errorf("it would bring a finding of %s in %s; -unsafe-fixes applies it all the same", finding.Rule, finding.Function)
	}
	return nil
}

// firstNew returns a finding of a rule that has more in some function than it had, whether or not they are shown.
func firstNew(before, after *outcome.Run) *outcome.Finding {
	type place struct{ rule, pkg, function string }
	stands := func(f *outcome.Finding) bool { return f.Status != outcome.Withdrawn && f.Status != outcome.Undecided }
	had := map[place]int{}
	for _, f := range before.All() {
		if stands(f) {
			had[place{f.Rule, f.Package, f.Function}]++
		}
	}
	for _, f := range after.All() {
		if at := (place{f.Rule, f.Package, f.Function}); stands(f) {
			if had[at]--; had[at] < 0 {
				return f
			}
		}
	}
	return nil
}
