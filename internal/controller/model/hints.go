package model

import (
	"errors"
	"flag"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
)

// Hints is the user's word on what the code does not show. Each field is a flag of Analyzer.
type Hints struct {
	// These name functions in other people's modules, as types.Func.FullName spells them.
	Idempotent, External, ExternalRead, Retries, BestEffort Names
	// Follow holds patterns for the dependencies whose function bodies are read.
	Follow Names
	// Resync is the period of the manager or factory, where it is set at run time.
	Resync       time.Duration
	ResyncByPath PathResyncs
}

const followFlag = "follow"

// Names is a list of function names or of patterns.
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
	flags.Var(&h.ExternalRead, "externalread", "functions that read something outside the cluster")
	flags.Var(&h.Retries, "retries", "functions that arrange another pass")
	flags.Var(&h.BestEffort, "besteffort", "functions whose error may be dropped")
	flags.Var(&h.Follow, followFlag, "patterns for the modules whose code is analysed too")
	flags.DurationVar(&h.Resync, "resync", h.Resync, "the resync period, where it is set at run time")
	flags.Var(&h.ResyncByPath, "resync-by-path", "the resync periods of the overrides, as JSON")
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

func (h *Hints) byFunction() (hints lower.Hints) {
	add := func(names Names, hint ir.Hint) {
		for _, name := range names {
			hints.Add(name, hint)
		}
	}
	add(h.Idempotent, ir.Idempotent)
	add(h.External, ir.External)
	add(h.ExternalRead, ir.ExternalRead)
	add(h.Retries, ir.Retries)
	add(h.BestEffort, ir.BestEffort)
	return hints
}
