package why

import (
	"io"

	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

type jsonAnswer struct {
	Version  int                 `json:"version"`
	Endings  []output.JSONEnding `json:"endings"`
	Findings []jsonFinding       `json:"findings"`
}

type jsonFinding struct {
	Status string `json:"status"`
	output.JSONFinding
}

func writeJSON(w io.Writer, p *output.Printer, answer Answer) error {
	converted := jsonAnswer{Version: 1, Endings: p.JSONEndings(answer.Endings), Findings: []jsonFinding{}}
	for _, finding := range answer.Findings {
		converted.Findings = append(converted.Findings, jsonFinding{finding.Status.String(), p.JSONFinding(&finding)})
	}
	return output.NewJSONEncoder(w).Encode(converted)
}
