package e2e

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type actionStep struct {
	Name, Shell, Run string
	Env              map[string]string
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

func readAction(t *testing.T) (a action, text string) {
	t.Helper()
	text = shell{t: t, dir: checkout}.read("action.yml")
	check(t, yaml.Unmarshal([]byte(text), &a))
	return a, text
}

func TestActionlint(t *testing.T) {
	a, text := readAction(t)
	repo := newFolder(t).gitInit()
	repo.write("action/action.yml", text)
	workflow := replace(t, snippet(t, "github-actions.md", "jobs:"), "OWNER/reconcilelint@REF", "./action")
	repo.write(".github/workflows/manual.yml", workflow)

	// actionlint does not look into a composite action's steps, so they are also given as a workflow.
	inputs := object{}
	for name := range a.Inputs {
		inputs[name] = object{"type": "string"}
	}
	steps, err := yaml.Marshal(object{
		"on":   object{"workflow_call": object{"inputs": inputs}},
		"jobs": object{"steps": object{"runs-on": "ubuntu-latest", "steps": a.Runs.Steps}},
	})
	check(t, err)
	repo.write(".github/workflows/steps.yml", string(steps))
	repo.run("actionlint")

	repo.write(".github/workflows/manual.yml", replace(t, workflow, "args:", "no-such-input:"))
	wantText(t, repo.exits(1, "actionlint").stdout, `input "no-such-input" is not defined`)
}

// expression takes the first of several alternatives, which is enough for a pull request.
var expression = regexp.MustCompile(`^\$\{\{ (?:inputs\.)?([\w.-]+) .*\}\}$`)

// runAction runs the steps as a runner does. The last must end with the given status.
// The inputs may also hold values of the github context, by their whole names.
func (s shell) runAction(status int, inputs map[string]string) string {
	s.t.Helper()
	a, _ := readAction(s.t)
	values := map[string]string{}
	for name, input := range a.Inputs {
		values[name] = input.Default
	}
	maps.Copy(values, inputs)
	s = s.with("GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH="+checkout, "GITHUB_WORKSPACE="+s.dir, "RUNNER_TEMP="+s.t.TempDir())
	var out output
	for i, step := range a.Runs.Steps {
		runner, want := s, 0
		for name, value := range step.Env {
			if match := expression.FindStringSubmatch(value); match != nil {
				value = values[match[1]]
			}
			runner = runner.with(name + "=" + value)
		}
		if i == len(a.Runs.Steps)-1 {
			want = status
		}
		out = runner.exits(want, step.Shell, "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	}
	return out.stdout
}

func TestActionSteps(t *testing.T) {
	workspace := newFolder(t).gitInit()
	project := workspace.addProject("operator")
	// GitHub resolves the paths of annotations and of SARIF from the repository's root.
	const file = "operator/" + bugFile
	out := workspace.runAction(1, map[string]string{"working-directory": "operator", "sarif-file": "report.sarif"})
	wantText(t, out, "::error ", "file="+file+",", bugRule)
	var sarif struct {
		Runs []struct{ Results []json.RawMessage }
	}
	check(t, json.Unmarshal([]byte(workspace.read("report.sarif")), &sarif))
	if len(sarif.Runs) != 1 || len(sarif.Runs[0].Results) != 1 {
		t.Fatalf("want one result, got:\n%s", workspace.read("report.sarif"))
	}
	wantText(t, string(sarif.Runs[0].Results[0]), `"`+file+`"`, bugRule)

	wantText(t, project.runAction(0, map[string]string{"args": "-fail-on never"}), bugRule)
	project.edit(bugFile, buggyLine, mendedLine)
	if out := project.runAction(0, nil); strings.Contains(out, "::") {
		t.Errorf("the mended project is annotated:\n%s", out)
	}
	project.edit(bugFile, mendedLine, "return undefined")
	project.runAction(2, nil)
}
