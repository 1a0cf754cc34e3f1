package model

import (
	"errors"
	"flag"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Hints is the user's word on what the code does not show. Each field is a flag of Analyzer.
type Hints struct {
	// These name functions in other people's modules, as types.Func.FullName spells them.
	Idempotent, External, Retries, BestEffort Names
	// Resync is the period of the manager or factory, where it is set at run time.
	Resync time.Duration
}

// Names is a list of qualified function names.
type Names []string

func (n *Names) String() string { return strings.Join(*n, ",") }

// Set replaces the list.
func (n *Names) Set(list string) error {
	*n = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	return nil
}

func init() { new(Hints).addFlags(&Analyzer.Flags) }

func (h *Hints) addFlags(flags *flag.FlagSet) {
	flags.Var(&h.Idempotent, "idempotent", "functions that are safe to repeat")
	flags.Var(&h.External, "external", "functions that change something outside the cluster")
	flags.Var(&h.Retries, "retries", "functions that arrange another pass")
	flags.Var(&h.BestEffort, "besteffort", "functions whose error may be dropped")
	flags.DurationVar(&h.Resync, "resync", h.Resync, "the resync period, where it is set at run time")
}

// Configure sets the flags of Analyzer. Unlike a rule it cannot be copied, since the others require it by its address.
func Configure(hints Hints) error {
	var given flag.FlagSet
	hints.addFlags(&given)
	return copyFlags(&Analyzer.Flags, &given)
}

// hintsOf reads the flags of Analyzer.
func hintsOf(flags *flag.FlagSet) (*Hints, error) {
	hints, own := new(Hints), new(flag.FlagSet)
	hints.addFlags(own)
	return hints, copyFlags(own, flags)
}

func copyFlags(to, from *flag.FlagSet) (err error) {
	from.VisitAll(func(f *flag.Flag) { err = errors.Join(err, to.Set(f.Name, f.Value.String())) })
	return err
}

func (h *Hints) byFunction() map[string]ir.Hint {
	hints := map[string]ir.Hint{}
	for hint, names := range map[ir.Hint]Names{
		ir.Idempotent: h.Idempotent, ir.External: h.External, ir.Retries: h.Retries, ir.BestEffort: h.BestEffort,
	} {
		for _, name := range names {
			hints[name] |= hint
		}
	}
	return hints
}
