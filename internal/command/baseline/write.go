package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/command/identity"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// ReadForUpdate reads a file that is about to be written, and refuses any that holds something else
// than a baseline. Of one in a merge conflict it takes both sides.
func ReadForUpdate(name string) (*Baseline, error) {
	content, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return new(Baseline), nil
	}
	if err != nil {
		return nil, fmt.Errorf("-write-baseline: %w", err)
	}
	both := new(Baseline)
	for _, side := range []string{"${ours}", "${theirs}"} {
		b, err := parse(conflict.ReplaceAll(content, []byte(side)))
		if err == nil && b.Findings == nil {
			err = errors.New(`it has no "findings"`)
		}
		if err != nil {
			return nil, fmt.Errorf("-write-baseline: %s was left alone, since it cannot be read as a baseline: %w", name, err)
		}
		both.Findings, both.Uncovered = union(both.Findings, b.Findings), union(both.Uncovered, b.Uncovered)
	}
	return both, nil
}

var conflict = regexp.MustCompile(`(?ms)^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7} [^\n]*`)

// union has each item as often as the list that has it most often.
func union[Item entry | omission](a, b []Item) []Item {
	unmatched := slices.Clone(a)
	for _, item := range b {
		if i := slices.IndexFunc(unmatched, func(other Item) bool { return reflect.DeepEqual(item, other) }); i == 0 {
			unmatched = unmatched[1:]
		} else if i > 0 {
			unmatched = slices.Delete(unmatched, i, i+1)
		} else {
			a = append(a, item)
		}
	}
	return a
}

// Change counts the old entries of findings that an update did not replace.
type Change struct{ Kept, Dropped int }

// Update takes the findings and omissions of a run in place of the entries that it looked for, and keeps the rest.
func (b *Baseline) Update(run *outcome.Run, scope Scope) (change Change) {
	m, entries := b.match(run, scope), []entry{}
	for i := range b.Findings {
		switch e := &b.Findings[i]; {
		case m.isStale(e):
			change.Dropped++
		case m.claimedBy[e] == nil || m.claimedBy[e].Status != outcome.Reported:
			entries = append(entries, *e)
		}
	}
	change.Kept = len(entries)
	for i := range run.Findings {
		entries = append(entries, entryOf(&run.Findings[i]))
	}
	// Only the whole module shows that a controller is resolved.
	whole := Scope{ModulesAround: scope.ModulesAround}
	for _, search := range scope.Searches {
		whole.Searches = append(whole.Searches, Search{WholeModules: search.WholeModules})
	}
	b.Uncovered = slices.DeleteFunc(b.markKnown(run), func(o omission) bool {
		return whole.lookedAt(o.Package) && !m.index.LeavesOut(identity.Function{Package: o.Package, Name: o.Function})
	})
	b.Findings, b.Uncovered = entries, append(b.Uncovered, omissionsOf(run)...)
	return change
}

// Write saves the entries, in an order that does not change when code moves.
func (b *Baseline) Write(name string) error {
	b.Version = formatVersion
	slices.SortFunc(b.Findings, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Near, b.Near), cmp.Compare(a.Message, b.Message))
	})
	slices.SortFunc(b.Uncovered, omission.compare)
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return atomicfile.Replace(name, encoded.Bytes())
}
