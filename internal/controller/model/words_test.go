package model_test

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func TestOnlyAGuessedFaultIsShownAsOne(t *testing.T) {
	site := flow.Site{Frame: &flow.Frame{Func: &ir.Func{Instrs: []ir.Instr{{Op: ir.Invoke, Call: &ir.Call{Name: "Fetch"}}}}}}
	for meaning, isGuess := range map[framework.Meaning]bool{
		{Op: framework.External, Traits: framework.Guessed}:                              true,
		{Op: framework.External}:                                                         false,
		{Op: framework.External, Traits: framework.Guessed, Role: framework.HTTPRequest}: false,
	} {
		if text := model.DescribeFault(&flow.Effect{Site: site, Meaning: meaning}); strings.Contains(text, "guess") != isGuess {
			t.Errorf("%+v is described as %q", meaning, text)
		}
	}
}
