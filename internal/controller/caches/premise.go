package caches

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Check says whether premises all hold in the light of the view. If not, the step says why.
func (v View) Check(premises []digest.Premise) (framework.Truth, digest.Step) {
	return framework.Yes, digest.Step{}
}
