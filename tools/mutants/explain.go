package main

import (
	"context"
	"fmt"
	"slices"
)

// account is what the linter says of a mutant in which it has found nothing.
type account struct {
	// isHarmless needs a reason that can be checked. Silence is none.
	isHarmless bool
	said       []string
}

// explainEndings asks why about a line. Every ending after it needs a waker, unless the object
// is gone, and one must be a witness that the planted work was seen.
func (t *trial) explainEndings(ctx context.Context, at place, isWitness func(ending) bool) (account, error) {
	endings, err := t.linter.why(ctx, at)
	if err != nil {
		return account{}, err
	}
	return account{isHarmless: areWoken(endings, isWitness), said: describeEndings(at, endings)}, nil
}

func areWoken(endings []ending, isWitness func(ending) bool) bool {
	return slices.ContainsFunc(endings, isWitness) && haveWakers(endings)
}

func haveWakers(endings []ending) bool {
	return !slices.ContainsFunc(endings, func(e ending) bool { return !e.hasWaker() })
}

// describeLine is for a kind that no waker can excuse.
func (t *trial) describeLine(ctx context.Context, at place) (account, error) {
	endings, err := t.linter.why(ctx, at)
	if err != nil {
		return account{}, err
	}
	return account{said: describeEndings(at, endings)}, nil
}

// describeEndings only counts the retried errors, of which a long pass has dozens.
func describeEndings(at place, endings []ending) (rows []string) {
	if len(endings) == 0 {
		return []string{fmt.Sprintf("why: no pass runs %s", at)}
	}
	for _, e := range endings {
		if row := "why: " + e.String(); !e.isRetriedError() && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if failures := keep(endings, ending.isRetriedError); len(failures) > 0 {
		rows = append(rows, fmt.Sprintf("why: %s (1 of %d such endings)", failures[0], len(failures)))
	}
	return rows
}

// maps returns the controllers of the original and of the mutant.
func (t *trial) maps(ctx context.Context) (before, after []controller, err error) {
	if after, err = t.linter.controllers(ctx); err != nil {
		return nil, nil, err
	}
	if err := t.files.restore(); err != nil {
		return nil, nil, err
	}
	original, err := t.originalMap()
	for _, c := range original {
		before = append(before, c.movedBy(t.mutant))
	}
	return before, after, err
}

// noChange is what is said of a mutant whose watches are those of the original.
const noChange = "map: no watch has changed"

// compareMaps needs reasons for each controller whose watches have changed, and there must be one.
func compareMaps(before, after []controller, reasons func(before, after controller) []string) account {
	a := account{isHarmless: true}
	for _, old := range before {
		say := func(mark string, rows ...string) {
			for _, row := range rows {
				a.said = append(a.said, fmt.Sprintf("map: %s: %s %s", old.Name, mark, row))
			}
		}
		i := slices.IndexFunc(after, func(c controller) bool { return c.Name == old.Name && c.Package == old.Package })
		if i < 0 {
			a.isHarmless = false
			say("-", "the controller")
			continue
		}
		// Two controllers may have one name.
		now := after[i]
		after = slices.Delete(slices.Clone(after), i, i+1)
		if slices.Equal(old.watchRows(), now.watchRows()) {
			continue
		}
		say("-", without(old.rows(), now.rows())...)
		say("+", without(now.rows(), old.rows())...)
		for _, g := range now.Gaps {
			say("unresolved:", g.Reason)
		}
		because := reasons(old, now)
		say("but", because...)
		a.isHarmless = a.isHarmless && len(because) > 0
	}
	if len(a.said) == 0 {
		return account{said: []string{noChange}}
	}
	return a
}
