package e2e

import (
	"encoding/json"
	"fmt"
	"testing"
)

// settingsCase is a choice of forms and a resync, and whether the scratch project's bug is then reported.
type settingsCase struct {
	enable, disable, resync string
	isReported              bool
}

// yaml is on one line, so that it fits any configuration file.
func (c settingsCase) yaml() string {
	return fmt.Sprintf("{enable: [%s], disable: [%s], resync: %s}", c.enable, c.disable, c.resync)
}

func (c settingsCase) expect(bug []finding) []finding {
	if c.isReported {
		return bug
	}
	return nil
}

// bugForm returns RULE/FORM for the scratch project's bug.
func (s shell) bugForm() string {
	var report struct{ Findings []struct{ Rule, Form string } }
	check(s.t, json.Unmarshal([]byte(s.exits(1, reconcilelint, "-format", "json").stdout), &report))
	return report.Findings[0].Rule + "/" + report.Findings[0].Form
}

// settingsCases turn the bug on and off in turn, so that an answer left in a driver's cache shows.
func (s shell) settingsCases() []settingsCase {
	form := s.bugForm()
	return []settingsCase{
		{resync: "1h", isReported: true},
		{resync: "3m"},
		{resync: "1h", disable: bugRule, enable: form, isReported: true},
		{resync: "1h", disable: form, enable: "all"},
	}
}

func TestFormsAndResyncUnderEachDriver(t *testing.T) {
	project := newProject(t)
	// The trace names the period, so the bug is taken under the one that the cases keep it with.
	project.write(".reconcilelint.yaml", "resync: 1h")
	bug, form := project.theBug(), project.bugForm()
	for _, c := range project.settingsCases() {
		project.write(".reconcilelint.yaml", c.yaml())
		want := c.expect(bug)
		project.exits(len(want), reconcilelint)
		wantFindings(t, "go vet with "+c.yaml(), project.vetFindings(), want)

		config := golangciConfig(t, c.yaml())
		wantFindings(t, "golangci-lint with "+c.yaml(), project.golangciFindings(config, "--enable-only=reconcilelint"), withoutTraces(want))

		e := project.startGopls(gopls, "{}")
		wantFindings(t, "gopls with "+c.yaml(), e.findings(bugFile), want)
		e.stop()
	}
	project.write(".reconcilelint.yaml", "resync: 1h\ndisable: "+form)
	wantFindings(t, "go vet with the rule named", project.vetFindings("-"+bugRule), bug)
	wantText(t, project.exits(3, reconcilelint, "single", bugRule).stderr, bug[0].Message)
}
