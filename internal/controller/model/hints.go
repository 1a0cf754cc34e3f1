package model

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Hints names functions in other people's modules, as types.Func.FullName spells them.
// Each list is also a comma-separated flag of Analyzer.
var Hints struct {
	Idempotent, External, Retries, BestEffort Names
}

// Names is a list of qualified function names.
type Names []string

func (n *Names) String() string { return strings.Join(*n, ",") }

// Set replaces the list.
func (n *Names) Set(list string) error {
	*n = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	return nil
}

func init() {
	Analyzer.Flags.Var(&Hints.Idempotent, "idempotent", "functions that are safe to repeat")
	Analyzer.Flags.Var(&Hints.External, "external", "functions that change something outside the cluster")
	Analyzer.Flags.Var(&Hints.Retries, "retries", "functions that arrange another pass")
	Analyzer.Flags.Var(&Hints.BestEffort, "besteffort", "functions whose error may be dropped")
}

func configuredHints() map[string]ir.Hint {
	hints := map[string]ir.Hint{}
	for hint, names := range map[ir.Hint]Names{
		ir.Idempotent: Hints.Idempotent, ir.External: Hints.External, ir.Retries: Hints.Retries, ir.BestEffort: Hints.BestEffort,
	} {
		for _, name := range names {
			hints[name] |= hint
		}
	}
	return hints
}
