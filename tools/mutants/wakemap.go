package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const yes = "yes"

// longestPeriod is the longest that docs/architecture.md counts as a waker.
const longestPeriod = 5 * time.Minute

// wakeMap is the JSON of reconcilelint map.
type wakeMap struct {
	Controllers []controller `json:"controllers"`
}

type controller struct {
	Name    string   `json:"name"`
	Package string   `json:"package"`
	Watches []watch  `json:"watches"`
	Periods []period `json:"periods"`
	Endings []ending `json:"endings"`
	Gaps    []gap    `json:"unresolved"`
}

type watch struct {
	place
	Kind     string            `json:"kind"`
	Role     string            `json:"role"`
	Selector string            `json:"selector"`
	Admits   map[string]string `json:"admits"`
	Idle     bool              `json:"idle"`
	// CoveredBy is the place of a watch that makes this one redundant.
	CoveredBy place `json:"coveredBy"`
}

type period struct {
	Source  string `json:"source"`
	Every   string `json:"every"`
	Reaches string `json:"reaches"`
}

type gap struct {
	Reason string `json:"reason"`
}

type ending struct {
	place
	Wakes   string  `json:"wakes"`
	Reason  string  `json:"reason"`
	Related []place `json:"related"`
	// Repeat is set where a deletion requeues after a change outside the cluster.
	Repeat string `json:"repeat"`
	// Polls names a kind that runs once, if every pass that finds one running brings another.
	Polls string `json:"polls"`
}

func (e ending) String() string { return fmt.Sprintf("%s: wakes %s: %s", e.place, e.Wakes, e.Reason) }

// hasWaker is false for "no work is left" too, which is what the linter says of work that it has not seen.
func (e ending) hasWaker() bool { return e.Wakes == yes && e.Reason != "no work is left" }

func (e ending) isRetriedError() bool {
	return e.Wakes == yes && strings.HasPrefix(e.Reason, "the pass returns an error")
}

func (e ending) restsOnWatch() bool {
	return e.Wakes == yes && strings.HasPrefix(e.Reason, "the watch on ")
}

func (e ending) cites(lines span) bool { return slices.ContainsFunc(e.Related, lines.holds) }

func (w watch) String() string {
	text := w.Role + " " + w.Kind
	for _, answer := range []struct{ is, verb string }{{"no", "drops"}, {"unknown", "may admit"}} {
		changes := keep(slices.Sorted(maps.Keys(w.Admits)), func(change string) bool { return w.Admits[change] == answer.is })
		if len(changes) > 0 {
			text += fmt.Sprintf("; %s %s", answer.verb, strings.Join(changes, ", "))
		}
	}
	if w.Selector != "" {
		text += "; selector " + w.Selector
	}
	return text
}

func (c controller) watchRows() (rows []string) {
	for _, w := range c.Watches {
		rows = append(rows, w.String())
	}
	return rows
}

func (c controller) watchesOn(lines span) []watch {
	return keep(c.Watches, func(w watch) bool { return lines.holds(w.place) })
}

// rows words what wakes the controller, for a comparison.
func (c controller) rows() []string {
	rows := c.watchRows()
	for _, e := range c.Endings {
		rows = append(rows, e.String())
	}
	return rows
}

func (c controller) shortPeriods() (reasons []string) {
	for _, p := range c.Periods {
		if every, err := time.ParseDuration(p.Every); err == nil && 0 < every && every <= longestPeriod && p.Reaches == yes {
			reasons = append(reasons, fmt.Sprintf("the %s brings every object back after %s", p.Source, every))
		}
	}
	return reasons
}

// pollsOf says why the status of what some watches are on needs none.
func (c controller) pollsOf(watches []watch) (reasons []string) {
	for _, w := range watches {
		i := slices.IndexFunc(c.Endings, func(e ending) bool { return e.Polls != "" && e.Polls == w.Kind })
		if i < 0 {
			return nil
		}
		reasons = append(reasons, c.Endings[i].String())
	}
	return reasons
}

// needlessness says why some watches bring no pass of their own, if the map marks them all so.
func needlessness(watches []watch) (reasons []string) {
	for _, w := range watches {
		switch {
		case w.Idle:
			reasons = append(reasons, fmt.Sprintf("no controller in view makes or changes a %s for it to own", w.Kind))
		case w.CoveredBy.Line > 0:
			reasons = append(reasons, fmt.Sprintf("the watch at %s enqueues all that it does", w.CoveredBy))
		default:
			return nil
		}
	}
	return reasons
}

// movedBy returns the controller with the places that its endings have in a mutant.
func (c controller) movedBy(m *mutant) controller {
	c.Endings = slices.Clone(c.Endings)
	for i := range c.Endings {
		e := &c.Endings[i]
		e.place, e.Related = m.moved(e.place), slices.Clone(e.Related)
		for j := range e.Related {
			e.Related[j] = m.moved(e.Related[j])
		}
	}
	return c
}
