package fixer

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

const threeValues = "package p\n\nvar a, b, c = 111, 222, 333\n"

// trialOf has a safe fix for each value. Its linter finds something new in a 2.
func trialOf(t *testing.T, f file) Trial {
	before := &outcome.Run{Findings: []outcome.Finding{
		f.finding(f.replace("111", "1")), f.finding(f.replace("222", "2")), f.finding(f.replace("333", "3")),
	}}
	for _, finding := range before.Findings {
		finding.Fix.IsSafe = true
	}
	return Trial{Before: before, Lint: func(edited load.Overlay) (*outcome.Run, error) {
		f.expect(t, threeValues)
		if strings.Contains(string(edited[f.name]), " 2,") {
			return &outcome.Run{Linted: []string{""}, Hidden: []outcome.Finding{{Rule: "other", Function: "b", Status: outcome.Off}}}, nil
		}
		return &outcome.Run{Linted: []string{""}}, nil
	}}
}

func TestSafeFixBringsNoFinding(t *testing.T) {
	trial := trialOf(t, newFile(t, threeValues))
	choice, err := trial.Choose()
	if err != nil {
		t.Fatal(err)
	}
	if len(choice.Skipped) != 1 || !strings.Contains(choice.Skipped[0].Reason.Error(), "a finding of other in b") {
		t.Errorf("skipped %v", choice.Skipped)
	}
	if got := string(choice.Changes[0].after); !strings.Contains(got, "1, 222, 3\n") || len(choice.After.All()) != 0 {
		t.Errorf("chose %q, with the findings %v", got, choice.After.All())
	}

	trial.Unsafe = true
	if choice, err = trial.Choose(); err != nil || len(choice.Skipped) != 0 || len(choice.Changes[0].Fixed) != 3 {
		t.Errorf("with unsafe fixes: %+v, %v", choice, err)
	}
}

func TestInterruptedTrial(t *testing.T) {
	f := newFile(t, threeValues)
	trial := trialOf(t, f)
	trial.Lint = func(load.Overlay) (*outcome.Run, error) { return nil, context.Canceled }
	if _, err := trial.Choose(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f.expect(t, threeValues)
}
