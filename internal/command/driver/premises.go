package driver

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// premiseCheck says whether premises all hold in the light of every package, and if not, why.
type premiseCheck func([]digest.Premise) (framework.Truth, digest.Step)

// review takes back a finding unless the premises of one of its alternatives hold. Its trace then ends with the reason.
func review(finding *outcome.Finding, check premiseCheck) {
	if len(finding.Premises) == 0 || finding.Status == outcome.Undecided {
		return
	}
	status, reason := outcome.Withdrawn, digest.Step{}
	for _, premises := range finding.Premises {
		switch holds, step := check(premises); {
		case holds == framework.Yes:
			return
		case holds == framework.Unknown:
			status, reason = outcome.Undecided, step
		case status == outcome.Withdrawn:
			reason = step
		}
	}
	finding.Status, finding.Fix = status, nil
	if reason.At.IsValid() {
		finding.Trace = append(slices.Clip(finding.Trace), reason)
	}
}

// corrected is review for an ending, whose premises are those of the proof that nothing wakes the object.
func corrected(ending digest.Ending, check premiseCheck) digest.Ending {
	if ending.Wakes != framework.No {
		return ending
	}
	holds, step := check(ending.Premises)
	if holds == framework.Yes {
		return ending
	}
	// The first step says what work is left. The others belong to the proof that has fallen.
	ending.Wakes, ending.Reason, ending.Related = holds.Not(), step.Message, slices.Clone(ending.Related[:min(1, len(ending.Related))])
	if step.At.IsValid() {
		ending.Related = append(ending.Related, step)
	}
	return ending
}
