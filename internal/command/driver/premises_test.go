package driver

import (
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// byName takes the controller of a premise for its truth.
func byName(premises []digest.Premise) (framework.Truth, digest.Step) {
	all := framework.Yes
	for _, premise := range premises {
		all = min(all, map[string]framework.Truth{"no": framework.No, "yes": framework.Yes}[premise.Controller])
	}
	return all, digest.Step{At: source.Position{File: "main.go", Line: 1}, Message: "main says " + all.String()}
}

func premises(names string) (all []digest.Premise) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, digest.Premise{Controller: name})
	}
	return all
}

func TestAFindingStandsOnAnyOneAlternative(t *testing.T) {
	for alternatives, want := range map[string]outcome.Status{
		"":                  outcome.Reported,
		"yes yes":           outcome.Reported,
		"no | yes":          outcome.Reported,
		"unknown | ":        outcome.Reported,
		"yes no":            outcome.Withdrawn,
		"no | no unknown":   outcome.Withdrawn,
		"no | unknown | no": outcome.Undecided,
	} {
		finding := &outcome.Finding{Fix: new(outcome.Fix)}
		for alternative := range strings.SplitSeq(alternatives, "|") {
			finding.Premises = append(finding.Premises, premises(alternative))
		}
		review(finding, byName)
		if stands := want == outcome.Reported; finding.Status != want || (finding.Trace == nil) != stands || (finding.Fix != nil) != stands {
			t.Errorf("%q: got %+v, want it %s", alternatives, finding, want)
		}
	}
}

func TestAnEndingIsCorrected(t *testing.T) {
	for _, test := range []struct {
		wakes         framework.Truth
		premise       string
		want          framework.Truth
		wantTheReason string
	}{
		{framework.No, "yes", framework.No, "own"},
		{framework.No, "no", framework.Yes, "main says no"},
		{framework.No, "unknown", framework.Unknown, "main says unknown"},
		{framework.Yes, "no", framework.Yes, "own"},
		{framework.Unknown, "no", framework.Unknown, "own"},
	} {
		got := corrected(digest.Ending{Wakes: test.wakes, Reason: "own", Premises: premises(test.premise)}, byName)
		if got.Wakes != test.want || got.Reason != test.wantTheReason {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestCorrectedEndingStillCitesItsWork(t *testing.T) {
	cause, proof := digest.Step{Message: "the write can fail"}, digest.Step{Message: "nothing retries"}
	got := corrected(digest.Ending{Wakes: framework.No, Related: []digest.Step{cause, proof}, Premises: premises("no")}, byName)
	if len(got.Related) == 0 || got.Related[0] != cause || slices.Contains(got.Related, proof) {
		t.Errorf("got %+v", got.Related)
	}
}

func TestEndingsComeFromThePackageThatKnowsMost(t *testing.T) {
	saying := func(reason string, controllers ...digest.Controller) *unit {
		u := &unit{fact: &model.Fact{Controllers: controllers}}
		for _, c := range controllers {
			u.result.Endings = append(u.result.Endings, digest.Ending{Controller: c.ID, Reason: reason})
		}
		return u
	}
	unwired, wired := digest.Controller{ID: "1", Name: "widget", Gaps: make([]digest.Gap, 1)}, digest.Controller{ID: "1", Name: "widget", Watches: make([]digest.Watch, 1)}
	r := &run{units: []*unit{saying("first", unwired, digest.Controller{ID: "2", Name: "gadget"}), saying("second", wired), saying("third", unwired)}}
	var got []string
	for _, ending := range r.mergedEndings(byName) {
		got = append(got, ending.ControllerName+": "+ending.Reason)
	}
	if want := "gadget: first, widget: second"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
