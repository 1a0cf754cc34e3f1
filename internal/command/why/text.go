package why

import (
	"bufio"
	"fmt"
	"io"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func writeText(w io.Writer, p *output.Printer, answer Answer) error {
	out := bufio.NewWriter(w)
	say := func(format string, args ...any) { fmt.Fprintln(out, output.OneLine(fmt.Sprintf(format, args...))) }
	for i, ending := range answer.Endings {
		if i == 0 || ending.Controller != answer.Endings[i-1].Controller {
			say("controller %s", ending.ControllerName)
		}
		say("  %s: wakes %s: %s", p.Place(ending.At), ending.Wakes, ending.Reason)
		for _, step := range ending.Related {
			if step.At.IsValid() {
				say("    - %s: %s", p.Place(step.At), step.Message)
			} else {
				say("    - %s", step.Message)
			}
		}
	}
	if len(answer.Findings) > 0 {
		say("findings")
	}
	for _, finding := range answer.Findings {
		say("  %s: %s (%s)", p.Place(finding.At), finding.Message, finding.Name())
		say("    %s", fate(finding))
	}
	return out.Flush()
}

func fate(f outcome.Finding) string {
	switch {
	case f.Status == outcome.Off && f.Form == rule.StrictForm:
		return fmt.Sprintf("off: -strict reports it while %s is on", f.Rule)
	case f.Status == outcome.Off:
		return fmt.Sprintf("off: -enable %s reports it", f.Name())
	case f.Status == outcome.Withdrawn && len(f.Trace) > 0:
		return "withdrawn: " + f.Trace[len(f.Trace)-1].Message
	}
	return f.Status.String()
}
