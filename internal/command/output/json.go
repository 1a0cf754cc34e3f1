package output

import (
	"encoding/json"
	"io"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

type jsonReport struct {
	Version     int           `json:"version"`
	Findings    []JSONFinding `json:"findings"`
	Problems    []jsonProblem `json:"problems"`
	Controllers struct {
		Found    int `json:"found"`
		Resolved int `json:"resolved"`
	} `json:"controllers"`
	NotShown      jsonNotShown   `json:"notShown"`
	Baselined     int            `json:"baselined,omitempty"`
	StaleBaseline []jsonStale    `json:"staleBaseline,omitempty"`
	NestedModules []string       `json:"nestedModules,omitempty"`
	Uncovered     []jsonOmission `json:"uncovered,omitempty"`
}

type jsonOmission struct {
	Kind    outcome.OmissionKind `json:"kind"`
	Name    string               `json:"name"`
	Package string               `json:"package"`
	JSONPlace
	Reason string `json:"reason"`
	Known  bool   `json:"known,omitempty"`
	Fails  bool   `json:"fails,omitempty"`
}

type jsonNotShown struct {
	Off        int `json:"off"`
	Suppressed int `json:"suppressed"`
	Baselined  int `json:"baselined"`
	Old        int `json:"old,omitempty"`
	Unknown    int `json:"unknown"`
}

type jsonStale struct {
	Package  string `json:"package"`
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Message  string `json:"message"`
}

// JSONFinding is a finding as the JSON formats spell it.
type JSONFinding struct {
	Rule     string        `json:"rule"`
	Form     string        `json:"form,omitempty"`
	Severity rule.Severity `json:"severity"`
	Message  string        `json:"message"`
	JSONPlace
	Package     string     `json:"package"`
	Function    string     `json:"function,omitempty"`
	Related     []jsonStep `json:"related"`
	Fix         string     `json:"fix,omitempty"`
	FixIsUnsafe bool       `json:"fixIsUnsafe,omitempty"`
	Fingerprint string     `json:"fingerprint"`
}

// JSONPlace is a position as the JSON formats spell it.
type JSONPlace struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

type jsonStep struct {
	JSONPlace
	Message string `json:"message"`
}

// JSONEnding is an ending as the JSON formats spell it.
type JSONEnding struct {
	Controller string `json:"controller"`
	JSONPlace
	Wakes   string     `json:"wakes"`
	Reason  string     `json:"reason"`
	Related []jsonStep `json:"related"`
	Repeat  string     `json:"repeat,omitempty"`
	Polls   string     `json:"polls,omitempty"`
}

type jsonProblem struct {
	Package     string   `json:"package"`
	Message     string   `json:"message"`
	AlsoMissing []string `json:"alsoMissing,omitempty"`
	Blocked     []string `json:"blocked,omitempty"`
	Tolerated   bool     `json:"tolerated,omitempty"`
}

// JSONPlace converts a position. An unknown one gives no fields.
func (p *Printer) JSONPlace(at source.Position) JSONPlace {
	if !at.IsValid() {
		return JSONPlace{}
	}
	return JSONPlace{File: p.Path(at.File), Line: at.Line, Column: max(at.Column, 1)}
}

func (p *Printer) jsonSteps(steps []digest.Step) []jsonStep {
	converted := []jsonStep{}
	for _, step := range steps {
		converted = append(converted, jsonStep{p.JSONPlace(step.At), step.Message})
	}
	return converted
}

// JSONFinding converts a finding.
func (p *Printer) JSONFinding(finding *outcome.Finding) JSONFinding {
	converted := JSONFinding{
		Rule: finding.Rule, Form: finding.Form, Severity: finding.Severity, Message: finding.Message, JSONPlace: p.JSONPlace(finding.At),
		Package: finding.Package, Function: finding.Function, Related: p.jsonSteps(finding.Trace), Fingerprint: finding.Fingerprint,
	}
	if finding.Fix != nil {
		converted.Fix, converted.FixIsUnsafe = finding.Fix.Message, !finding.Fix.IsSafe
	}
	return converted
}

// JSONEndings never returns nil, so that an empty list is [] and not null.
func (p *Printer) JSONEndings(endings []outcome.Ending) []JSONEnding {
	converted := []JSONEnding{}
	for _, e := range endings {
		converted = append(converted, JSONEnding{e.ControllerName, p.JSONPlace(e.At), e.Wakes.String(), e.Reason, p.jsonSteps(e.Related), string(e.Repeat), string(e.Polls)})
	}
	return converted
}

func (p *Printer) json(w io.Writer, run *outcome.Run) error {
	report := jsonReport{Version: 1, Findings: []JSONFinding{}, Problems: []jsonProblem{}}
	report.Controllers.Found, report.Controllers.Resolved = len(run.Controllers), run.Resolved()
	for i := range run.Findings {
		report.Findings = append(report.Findings, p.JSONFinding(&run.Findings[i]))
	}
	for _, problem := range run.Problems {
		report.Problems = append(report.Problems, jsonProblem{
			problem.Package, p.shorten(problem.Message), problem.AlsoMissing, problem.Blocked, problem.Tolerated,
		})
	}
	for _, warning := range run.Warnings {
		report.Problems = append(report.Problems, jsonProblem{Message: p.placed(warning.At, warning.Message), Tolerated: true})
	}
	for _, o := range run.Omissions {
		report.Uncovered = append(report.Uncovered, jsonOmission{o.Kind, o.Name, o.Package, p.JSONPlace(o.At), o.Reason, o.IsKnown, o.Fails})
	}
	report.NotShown = jsonNotShown(run.NotShown())
	report.Baselined = report.NotShown.Baselined
	for _, stale := range run.Stale {
		report.StaleBaseline = append(report.StaleBaseline, jsonStale{stale.Package, stale.Function, stale.Rule, stale.Message})
	}
	for _, dir := range run.NestedModules {
		report.NestedModules = append(report.NestedModules, p.Path(dir))
	}
	return NewJSONEncoder(w).Encode(report)
}

// NewJSONEncoder returns an encoder whose output people can read too.
func NewJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}
