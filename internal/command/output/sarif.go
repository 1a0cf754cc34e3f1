package output

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

const (
	homePage   = "https://github.com/reconcilelint/reconcilelint"
	sourceRoot = "%SRCROOT%"
)

// sarif writes SARIF 2.1.0.
func (p *Printer) sarif(w io.Writer, run *outcome.Run) error {
	writer := &sarifWriter{Printer: p.fromCheckout(), files: sourceFiles{}}
	log := sarifRun{Results: []sarifResult{}, ColumnKind: "utf16CodeUnits", Invocations: []sarifInvocation{writer.invocation(run)}}
	log.Tool.Driver = sarifDriver{Name: "reconcilelint", Version: p.Version, InformationURI: homePage, Rules: []sarifRule{}}
	for _, definition := range p.Rules {
		log.Tool.Driver.Rules = append(log.Tool.Driver.Rules, describeRule(definition))
	}
	for i := range run.Findings {
		log.Results = append(log.Results, writer.result(&run.Findings[i]))
	}
	return NewJSONEncoder(w).Encode(sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{log},
	})
}

func describeRule(definition *rule.Rule) sarifRule {
	described := sarifRule{
		ID:               definition.Name,
		ShortDescription: plainMessage(definition.Summary()),
		FullDescription:  plainMessage(definition.Summary()),
		Help:             sarifText{Text: braces.Replace(definition.Doc), Markdown: braces.Replace(definition.Doc)},
		HelpURI:          homePage + "/blob/main/docs/rules/" + definition.Name + ".md",
	}
	described.DefaultConfiguration.Level = string(definition.Severity)
	return described
}

type sarifWriter struct {
	*Printer
	files sourceFiles
}

func (s *sarifWriter) invocation(run *outcome.Run) sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: !run.IsIncomplete()}
	for _, remark := range s.remarks(run) {
		notification := sarifNotification{Level: remark.level.String(), Message: plainMessage(remark.text)}
		if remark.at.IsValid() {
			notification.Locations = []sarifLocation{s.location(remark.at, "")}
		}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	return invocation
}

func (s *sarifWriter) result(finding *outcome.Finding) sarifResult {
	result := sarifResult{
		RuleID:    finding.Rule,
		RuleIndex: slices.IndexFunc(s.Rules, func(r *rule.Rule) bool { return r.Name == finding.Rule }),
		Level:     string(finding.Severity),
		Message:   plainMessage(finding.Message),
		Locations: []sarifLocation{s.location(finding.At, "")},
		// The first key stays for the scripts that read it.
		PartialFingerprints: map[string]string{"reconcilelint/v1": finding.Fingerprint, "reconcilelint/v2": finding.Fingerprint},
	}
	result.Properties.Form = finding.Form
	if len(finding.Trace) == 0 {
		return result
	}
	for i, step := range finding.Trace {
		related := s.location(step.At, step.Message)
		related.ID = i + 1
		result.RelatedLocations = append(result.RelatedLocations, related)
	}
	// A code flow ends at its result.
	steps := finding.Trace
	if steps[len(steps)-1].At != finding.At {
		steps = append(slices.Clip(steps), report.Step{At: finding.At, Message: finding.Message})
	}
	var flow sarifThreadFlow
	for _, step := range steps {
		flow.Locations = append(flow.Locations, sarifFlowStep{s.location(step.At, step.Message)})
	}
	result.CodeFlows = []sarifCodeFlow{{ThreadFlows: []sarifThreadFlow{flow}}}
	return result
}

func (s *sarifWriter) location(at source.Position, message string) sarifLocation {
	var location sarifLocation
	if message != "" {
		text := plainMessage(message)
		location.Message = &text
	}
	physical := &location.PhysicalLocation
	if path := s.Path(at.File); filepath.IsLocal(filepath.FromSlash(path)) {
		physical.ArtifactLocation = sarifArtifact{URI: (&url.URL{Path: path}).String(), URIBaseID: sourceRoot}
	} else {
		path = "/" + strings.TrimPrefix(filepath.ToSlash(at.File), "/")
		physical.ArtifactLocation = sarifArtifact{URI: (&url.URL{Scheme: "file", Path: path}).String()}
	}
	// Go counts bytes, and SARIF counts UTF-16 code units.
	before, _ := s.files.split(at)
	physical.Region = sarifRegion{StartLine: at.Line, StartColumn: len(utf16.Encode([]rune(before))) + 1}
	return location
}

// plainMessage keeps a viewer from reading "[text](target)" in users' text as a link.
func plainMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: braces.Replace(text)}
}

// braces doubles what would otherwise start a placeholder (SARIF 2.1.0, 3.11.5).
var braces = strings.NewReplacer("{", "{{", "}", "}}")
