package wakemap

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

type dot struct{ *bufio.Writer }

func writeDot(w io.Writer, p *output.Printer, run *outcome.Run) error {
	d := dot{bufio.NewWriter(w)}
	// A controller is about twice as wide as it is high, so this many rows make the whole square.
	rows := int(math.Sqrt(float64(2*len(run.Controllers)))) + 1
	fmt.Fprintf(d, "digraph controllers {\n  graph [rankdir=LR, nodesep=0.08, ranksep=0.6, pad=0.2, pack=40, packmode=\"array_i%d\"];\n", rows)
	fmt.Fprintln(d, `  node [shape=box, fontname="Helvetica", fontsize=12, height=0.3];`)
	fmt.Fprintln(d, `  edge [arrowsize=0.6, tailport=e, headport=w];`)
	paint(d, p, run.Controllers)
	fmt.Fprintln(d, "}")
	return d.Flush()
}

// dotText also doubles backslashes, since Graphviz expands \N and its like in any label.
func dotText(text string) string { return strings.ReplaceAll(html.EscapeString(text), `\`, `\\`) }

func (d dot) box(id string, b box) {
	label := "<b>" + dotText(b.title) + " </b>"
	for _, note := range b.notes {
		label += `<br/><font point-size="10">` + dotText(note) + "</font>"
	}
	style := "rounded,filled"
	if b.look.dashed {
		style += ",dashed,bold"
	}
	fmt.Fprintf(d, "  %s [label=<%s>, style=%q, fillcolor=%q, color=%q];\n", id, label, style, b.look.fill, b.look.border)
}

func (d dot) arrow(from, to string, look look) {
	attributes := fmt.Sprintf("color=%q", look.border)
	if look.dashed {
		attributes += ", style=dashed"
	}
	fmt.Fprintf(d, "  %s -> %s [%s];\n", from, to, attributes)
}
