package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// mostAnnotations is how many of each level GitHub shows for one step.
const mostAnnotations = 10

// annotation is one workflow command.
type annotation struct {
	level       string
	at          source.Position
	title, text string
}

// github writes workflow commands, which GitHub Actions shows as annotations.
func (p *Printer) github(w io.Writer, run *outcome.Run) error {
	p = p.fromCheckout()
	annotations := p.annotations(run)
	if p.JobSummary != "" && len(annotations) > 0 {
		if err := p.appendJobSummary(run); err != nil {
			annotations = slices.Insert(annotations, 0, annotation{level: "warning", title: "reconcilelint", text: err.Error()})
		} else if pastLimit(annotations) > 0 {
			annotations = slices.Insert(annotations, 0, annotation{level: "notice", title: "reconcilelint"})
			annotations[0].text = fmt.Sprintf("GitHub shows %d annotations of each level; the job summary also has the other %d", mostAnnotations, pastLimit(annotations))
		}
	}
	out := bufio.NewWriter(w)
	for _, a := range annotations {
		place := ""
		if a.at.IsValid() {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", githubProperty(p.Path(a.at.File)), a.at.Line, max(a.at.Column, 1))
		}
		fmt.Fprintf(out, "::%s %stitle=%s::%s\n", a.level, place, githubProperty(a.title), githubData(a.text))
	}
	return out.Flush()
}

func (p *Printer) annotations(run *outcome.Run) (all []annotation) {
	for _, finding := range run.Findings {
		lines := []string{finding.Message}
		for _, step := range finding.Trace {
			lines = append(lines, p.Place(step.At)+": "+step.Message)
		}
		all = append(all, annotation{string(finding.Severity), finding.At, "reconcilelint (" + finding.Rule + ")", strings.Join(lines, "\n")})
	}
	for _, remark := range p.remarks(run) {
		level := remark.level.String()
		if remark.level == note {
			level = "notice"
		}
		all = append(all, annotation{level, remark.at, "reconcilelint", remark.text})
	}
	return all
}

func pastLimit(annotations []annotation) (unseen int) {
	count := map[string]int{}
	for _, a := range annotations {
		if count[a.level]++; count[a.level] > mostAnnotations {
			unseen++
		}
	}
	return unseen
}

var (
	lineBreaks     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "\t", " ")
	propertyBreaks = strings.NewReplacer(":", "%3A", ",", "%2C")
)

// githubData encodes the line breaks as the runner expects. It has no code for other control characters.
func githubData(text string) string { return OneLine(lineBreaks.Replace(text)) }

func githubProperty(text string) string { return propertyBreaks.Replace(githubData(text)) }

// fromCheckout spells paths from the root of the checkout, where GitHub looks for them.
func (p *Printer) fromCheckout() *Printer {
	if p.Checkout == "" {
		return p
	}
	moved := *p
	moved.Dir = p.Checkout
	return &moved
}
