package output

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// summaryBytes leaves room for others below the 1 MiB at which GitHub drops a step's whole summary.
const summaryBytes = 900 << 10

// appendJobSummary lists every finding and remark, since GitHub shows only the first few annotations.
func (p *Printer) appendJobSummary(run *outcome.Run) error {
	var rows []string
	row := func(level string, at source.Position, name, text string) {
		place := ""
		if at.IsValid() {
			place = p.Place(at)
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s |\n", level, cell(place), name, cell(text)))
	}
	for _, remark := range p.remarks(run) {
		row(remark.level.String(), remark.at, "", remark.text)
	}
	for _, finding := range run.Findings {
		row(string(finding.Severity), finding.At, finding.Name(), finding.Message)
	}
	var page strings.Builder
	fmt.Fprintf(&page, "### reconcilelint\n\n%s\n\n| Level | Place | Rule | Message |\n|---|---|---|---|\n", cell(Summary(run)))
	for i, row := range rows {
		if page.Len()+len(row) > summaryBytes {
			fmt.Fprintf(&page, "\nThe other %d are in the log of the step.\n", len(rows)-i)
			break
		}
		page.WriteString(row)
	}
	file, err := os.OpenFile(p.JobSummary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		_, err = file.WriteString(page.String() + "\n")
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("the job summary was not written: %w", err)
	}
	return nil
}

var markup = regexp.MustCompile("[\\\\`*\\[\\]<>&|~$]|\\b_|_\\b")

// cell keeps users' text from being read as Markdown or HTML.
func cell(text string) string { return markup.ReplaceAllString(OneLine(text), `\$0`) }
