package manifests

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const plain = `kind: ServiceAccount
---
kind: ClusterRole
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list]
- nonResourceURLs: [/metrics]
  verbs: [get]
`

const template = `{{- /* A comment
of two lines. */ -}}
kind: {{ if .Values.wide }}Cluster{{ end }}Role
metadata:
  name: {{ include "name" . }}-manager
  labels: {{- include "labels" . | nindent 4 }}
rules:
{{- if .Values.jobs }}
  - apiGroups:
      - batch
    resources:
      - jobs
    verbs:
      - '*'
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1`

func moduleOf(t *testing.T, files map[string]string) Files {
	t.Helper()
	module := t.TempDir()
	for name, text := range files {
		name = filepath.Join(module, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Find(module)
}

func TestRoles(t *testing.T) {
	files := moduleOf(t, map[string]string{
		"chart/templates/role.yaml": template,
		"deploy/rbac.yml":           plain,
		"deploy/windows.yaml":       strings.ReplaceAll(plain, "\n", "\r\n"),
		"deploy/broken.yaml":        "kind: Role\nrules:\n- [\n",
		"deploy/policy.yaml":        strings.Replace(plain, "ClusterRole", "Policy", 1),
		"deploy/rbac.txt":           plain,
		"vendor/rbac.yaml":          plain,
		"nested/go.mod":             "module nested",
		"nested/rbac.yaml":          plain,
	})
	var got []string
	for _, rule := range slices.Concat(files.Roles()...) {
		got = append(got, fmt.Sprintf("%s:%d %q", filepath.Base(rule.At.File), rule.At.Line, rule.Grant))
	}
	want := []string{`role.yaml:9 {["batch"] ["jobs"] ["*"]}`, `rbac.yml:5 {[""] ["pods"] ["get" "list"]}`, `windows.yaml:5 {[""] ["pods"] ["get" "list"]}`}
	if !slices.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDefinitions(t *testing.T) {
	define := func(kind, rest string) string {
		return "---\nkind: CustomResourceDefinition\nspec:\n  names:\n    kind: " + kind + "\n  " + rest + "\n"
	}
	files := moduleOf(t, map[string]string{
		"crds.yaml": define("Widget", "versions: [{subresources: {}}]") + define("WidgetSet", "versions: [{}, {subresources: {status: {}}}]") +
			define("Gadget", "subresources: {status: {}}"),
		"sample.yaml": "kind: Widget\n# See its CustomResourceDefinition.\n",
	})
	for kind, want := range map[string][]bool{"Widget": {false}, "WidgetSet": {true}, "Gadget": {true}, "Gizmo": nil} {
		var got []bool
		for _, definition := range files.Definitions(kind) {
			got = append(got, definition.HasStatusSubresource)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has a status subresource: got %v, want %v", kind, got, want)
		}
	}
}
