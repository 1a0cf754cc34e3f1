package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes workflow commands, which GitHub Actions shows as annotations.
func (p *Printer) github(w io.Writer, run *outcome.Run) error {
	out := bufio.NewWriter(w)
	inCheckout := p.fromCheckout()
	for _, finding := range run.Findings {
		lines := []string{finding.Message}
		for _, step := range finding.Trace {
			lines = append(lines, inCheckout.Place(step.At)+": "+step.Message)
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", finding.Severity,
			githubProperty.Replace(inCheckout.Path(finding.At.File)), finding.At.Line, max(finding.At.Column, 1),
			githubProperty.Replace("reconcilelint ("+finding.Rule+")"), githubData.Replace(strings.Join(lines, "\n")))
	}
	for _, problem := range run.Problems {
		level := "error"
		if problem.Tolerated {
			level = "notice"
		}
		fmt.Fprintf(out, "::%s title=reconcilelint::%s\n", level, githubData.Replace(inCheckout.describe(problem)))
	}
	return out.Flush()
}

// fromCheckout spells paths from the root of the checkout, where GitHub looks for them.
func (p *Printer) fromCheckout() *Printer {
	if p.Checkout == "" {
		return p
	}
	moved := *p
	moved.Dir = p.Checkout
	return &moved
}
