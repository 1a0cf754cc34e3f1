package selectormismatch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

func (m mismatch) finding(at digest.Place) report.Finding {
	name, key := m.write.Kind.Name(), m.failed.Key
	verb := "creates"
	if !m.write.Creates {
		verb = "saves"
	}
	flaw, remedy := "without the label "+key, "add the label"
	if label, has := caches.Find(m.write.Labels, key); has {
		values := make([]string, len(label.Values))
		for i, value := range label.Values {
			values[i] = strconv.Quote(value)
		}
		if flaw, remedy = "with the label "+key, "make the label and the selector agree"; len(values) > 0 {
			flaw += " set to " + strings.Join(values, " or ")
		}
	}
	finding := report.Finding{At: at.At, Message: fmt.Sprintf("%s %s %s %s, but %s selects %s by %s, so the controller never sees it; %s",
		caches.Subject(m.controller), verb, withArticle(name), flaw, m.name, framework.Kind(name).Plural(), caches.Format(m.failed), remedy)}
	if m.write.Built != m.write.Saved {
		finding.Add(m.write.Built, "the %s is built here", name)
	}
	finding.Add(m.write.Saved, "the %s is written here", name)
	finding.Add(m.place, "the selector is set here")
	finding.Add(digest.Place{At: m.expected.At}, "%s", m.expected.Message)
	return finding
}

func withArticle(name string) string {
	if strings.ContainsAny(name[:1], "AEIO") {
		return "an " + name
	}
	return "a " + name
}
