package wakemap

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

type mermaid struct{ *bufio.Writer }

func writeMermaid(w io.Writer, p *output.Printer, run *outcome.Run) error {
	m := mermaid{bufio.NewWriter(w)}
	fmt.Fprintln(m, "flowchart LR")
	paint(m, p, run.Controllers)
	for _, look := range looks {
		// The text colour is set so that GitHub's dark theme does not turn it white.
		fmt.Fprintf(m, "  classDef %s fill:%s,stroke:%s,color:#111827", look.name, look.fill, look.border)
		if look.dashed {
			fmt.Fprint(m, ",stroke-width:2px,stroke-dasharray:4")
		}
		fmt.Fprintln(m)
	}
	return m.Flush()
}

// mermaidText writes as an entity whatever could be Mermaid, Markdown or HTML syntax.
func mermaidText(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,./-=", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

func (m mermaid) box(id string, b box) {
	label := "<b>" + mermaidText(b.title) + "</b>"
	for _, note := range b.notes {
		label += "<br/>" + mermaidText(note)
	}
	fmt.Fprintf(m, "  %s(\"%s\"):::%s\n", id, label, b.look.name)
}

func (m mermaid) arrow(from, to string, look look) {
	line := "-->"
	if look.dashed {
		line = "-.->"
	}
	fmt.Fprintf(m, "  %s %s %s\n", from, line, to)
}
