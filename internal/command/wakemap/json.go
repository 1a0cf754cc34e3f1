package wakemap

import (
	"io"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

type jsonMap struct {
	Version     int              `json:"version"`
	Controllers []jsonController `json:"controllers"`
}

type jsonController struct {
	Name      string         `json:"name"`
	Package   string         `json:"package"`
	Framework string         `json:"framework"`
	Resolved  bool           `json:"resolved"`
	Reconcile jsonReconcile  `json:"reconcile"`
	Primary   framework.Kind `json:"primary,omitempty"`

	Watches   []jsonWatch         `json:"watches"`
	Accesses  []jsonAccess        `json:"accesses"`
	Unwatched []framework.Kind    `json:"unwatched"`
	Externals []jsonExternal      `json:"externals"`
	Timers    []jsonTimer         `json:"timers"`
	Periods   []jsonPeriod        `json:"periods"`
	Endings   []output.JSONEnding `json:"endings"`
	Gaps      []jsonGap           `json:"unresolved"`
}

type jsonReconcile struct {
	Function string `json:"function"`
	output.JSONPlace
}

type jsonWatch struct {
	Kind         framework.Kind    `json:"kind"`
	Role         string            `json:"role"`
	Admits       map[string]string `json:"admits"`
	Unevaluated  []string          `json:"unevaluated,omitempty"`
	Selector     string            `json:"selector,omitempty"`
	MetadataOnly bool              `json:"metadataOnly,omitempty"`
	Idle         bool              `json:"idle,omitempty"`
	CoveredBy    output.JSONPlace  `json:"coveredBy,omitzero"`
	output.JSONPlace
}

type jsonAccess struct {
	Kind framework.Kind `json:"kind"`
	Verb string         `json:"verb"`
	output.JSONPlace
}

type jsonExternal struct {
	Name    string `json:"name"`
	Mutates bool   `json:"mutates"`
	output.JSONPlace
}

type jsonTimer struct {
	Delay string `json:"delay,omitempty"`
	output.JSONPlace
}

type jsonPeriod struct {
	Source  string `json:"source"`
	Every   string `json:"every,omitempty"`
	Basis   string `json:"basis"`
	Reaches string `json:"reaches"`
	output.JSONPlace
}

type jsonGap struct {
	Reason string `json:"reason"`
	output.JSONPlace
}

// convert never returns nil, so that an empty list is [] and not null.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, 0, len(list))
	for _, item := range list {
		converted = append(converted, each(item))
	}
	return converted
}

func writeJSON(w io.Writer, p *output.Printer, run *outcome.Run) error {
	return output.NewJSONEncoder(w).Encode(jsonMap{
		Version:     1,
		Controllers: convert(run.Controllers, func(c digest.Controller) jsonController { return newJSONController(p, &c, endingsOf(run, &c)) }),
	})
}

func newJSONController(p *output.Printer, c *digest.Controller, endings []outcome.Ending) jsonController {
	unwatched := []framework.Kind{}
	for _, u := range usages(c) {
		if u.unwatched {
			unwatched = append(unwatched, u.kind)
		}
	}
	return jsonController{
		Name: c.Name, Package: c.Package, Framework: c.Framework, Resolved: c.Resolved(), Primary: c.Primary,
		Reconcile: jsonReconcile{c.Reconcile, p.JSONPlace(c.ReconcileAt)},
		Watches: convert(c.Watches, func(w digest.Watch) jsonWatch {
			admits := map[string]string{}
			for _, admission := range w.Admits {
				admits[admission.Change] = admission.Answer
			}
			return jsonWatch{w.Kind, w.Role, admits, w.Unevaluated, w.Selector, w.MetadataOnly, w.IsIdle, p.JSONPlace(w.CoveredBy), p.JSONPlace(w.At)}
		}),
		Accesses:  convert(c.Accesses, func(a digest.Access) jsonAccess { return jsonAccess{a.Kind, a.Verb, p.JSONPlace(a.At)} }),
		Unwatched: unwatched,
		Externals: convert(c.Externals, func(e digest.External) jsonExternal { return jsonExternal{e.Name, e.Mutates, p.JSONPlace(e.At)} }),
		Timers:    convert(c.Timers, func(t digest.Timer) jsonTimer { return jsonTimer{t.Delay, p.JSONPlace(t.At)} }),
		Periods: convert(c.Periods, func(d digest.Period) jsonPeriod {
			return jsonPeriod{d.Source, interval(d), basisNames[d.Basis], d.Reaches.String(), p.JSONPlace(d.At)}
		}),
		Endings: p.JSONEndings(endings),
		Gaps:    convert(c.Gaps, func(g digest.Gap) jsonGap { return jsonGap{g.Reason, p.JSONPlace(g.At)} }),
	}
}
