package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const buggyBlock = `	if err := store.MarkSeen(ctx, r.Client, &settings); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "could not mark the settings")
		return ctrl.Result{}, nil // the bug
	}
	return ctrl.Result{}, nil
`

const markMethod = `func (r *Reconciler) mark(ctx context.Context, cm *corev1.ConfigMap) (ctrl.Result, error) {
	if failure := store.MarkSeen(ctx, r.Client, cm); failure != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}`

// refactorings keep the scratch project's bug, and add none.
var refactorings = map[string]func(project shell){
	"a method is extracted": func(project shell) {
		project.edit(bugFile, buggyBlock, "\treturn r.mark(ctx, &settings)\n")
		project.add(bugFile, markMethod)
	},
	"the call is extracted": func(project shell) {
		project.edit(bugFile, "store.MarkSeen(ctx, r.Client, &settings)", "r.save(ctx, &settings)")
		project.add(bugFile, "func (r *Reconciler) save(ctx context.Context, cm *corev1.ConfigMap) error { return store.MarkSeen(ctx, r.Client, cm) }")
	},
	"the type and the helper are renamed": func(project shell) {
		project.replaceAll(bugFile, "Reconciler", "SettingsController")
		project.replaceAll(bugFile, "MarkSeen", "Stamp")
		project.replaceAll("store/store.go", "MarkSeen", "Stamp")
	},
	"the package moves": func(project shell) {
		project.write("internal/settings/settings.go", project.read(bugFile))
		project.remove("controller")
	},
}

func TestRefactoredCodeIsNotNew(t *testing.T) {
	r := newRepository(t)
	baseline := filepath.Join(t.TempDir(), "baseline.json")
	r.run(reconcilelint, "-all-modules", "-write-baseline", baseline)
	for name, refactor := range refactorings {
		t.Log(name)
		refactor(r.operator)
		wantText(t, r.operator.wantFindingsIn(nil, "-new-from-rev", "HEAD").stderr, "beside 1 that HEAD has too")
		if got := r.operator.wantFindingsIn(nil, "-baseline", baseline); len(got.StaleBaseline) > 0 {
			t.Errorf("%s: %+v is stale", name, got.StaleBaseline)
		}
		r.undo()
	}

	// The old bug is mended, and its like is written in a new method.
	r.operator.edit(bugFile, buggyLine+"\n\t}\n\treturn ctrl.Result{}, nil", mendedLine+"\n\t}\n\treturn r.mark(ctx, &settings)")
	r.operator.add(bugFile, strings.Replace(markMethod, "store.MarkSeen(ctx, r.Client, cm)", "r.Update(ctx, cm)", 1))
	r.wantFindingsIn(inOperator, "-all-modules", "-new-from-rev", "HEAD")
	r.wantFindingsIn(inOperator, "-all-modules", "-baseline", baseline)
}

// waitForSecret makes the pass wait for a Secret of its own name, which the file watches.go watches.
func (s shell) waitForSecret() {
	s.edit(bugFile, reportedLine, `var secret corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &secret); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, &corev1.Pod{}); err != nil {
		return ctrl.Result{}, err
	}
	`+reportedLine)
	s.edit(bugFile, `ctrl "sigs`, "apierrors \"k8s.io/apimachinery/pkg/api/errors\"\n"+`ctrl "sigs`)
	s.edit(bugFile, "ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{})", "watches(mgr)")
	s.write(watchesFile, `package controller

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

var enqueue = &handler.EnqueueRequestForObject{}

func watches(mgr ctrl.Manager) *ctrl.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{})`+secretWatch+`
}
`)
}

const (
	watchesFile = "controller/watches.go"
	secretWatch = ".Watches(&corev1.Secret{}, enqueue)"
)

func TestNewFromRev(t *testing.T) {
	r := newRepository(t)
	r.agent.waitForSecret()
	r.commit("Wait for a Secret")
	r.agent.edit(watchesFile, secretWatch, "")
	r.commit("Drop the watch")
	r.operator.addBug()
	r.run("git", "add", "--all")
	r.write("notes.txt", "not tracked")

	temp := t.TempDir()
	state := func() string {
		return r.run("git", "status", "--porcelain") + r.run("git", "ls-files", "--stage") + r.run("git", "worktree", "list") + r.run("git", "for-each-ref")
	}
	before, gate := state(), r.with("TMPDIR="+temp)
	gate.wantFindingsIn(inOperator, "-all-modules", "-new-from-rev", "HEAD")
	// The watch went from one file, and the finding is in another.
	if got := gate.wantFindingsIn(inBoth, "-all-modules", "-new-from-rev", "HEAD~"); got.Findings[0].Rule != "awaitchange" {
		t.Errorf("got %+v", got.Findings)
	}
	if left, _ := os.ReadDir(temp); state() != before || len(left) > 0 {
		t.Errorf("it left %v behind, and the repository is now:\n%s", left, state())
	}
}

func TestActionOnAPullRequest(t *testing.T) {
	r := newRepository(t)
	r.run("git", "branch", "--move", "trunk")
	named := r.run("git", "rev-parse", "HEAD")
	r.run("git", "switch", "--quiet", "--create", "topic")
	r.operator.addBug()
	proposed := r.commit("Create a Secret")
	// The base moves on, with a bug that is not the pull request's.
	r.run("git", "switch", "--quiet", "trunk")
	r.agent.addBug()
	r.commit("Create another Secret")
	r.run("git", "switch", "--quiet", "--create", "merged")
	r.run("git", "merge", "--quiet", "--no-edit", "topic")
	r.run("git", "config", "uploadpack.allowAnySHA1InWant", "true")

	summary := filepath.Join(t.TempDir(), "summary.md")
	runner := newFolder(t).with(append(r.env, "GITHUB_STEP_SUMMARY="+summary)...)
	runner.run("git", "clone", "--quiet", "--depth=1", "--branch=merged", "file://"+r.dir, ".")
	inputs := map[string]string{
		"only-new": "true", "args": "-all-modules", "sarif-file": "report.sarif",
		"github.event.pull_request.base.sha": named, "github.event.pull_request.head.sha": proposed,
	}
	out := runner.runAction(1, inputs)
	if wantText(t, out, "::error file="+inOperator[0]+",", "Secret"); strings.Count(out, "\n") != 1 {
		t.Errorf("want the one new finding, got:\n%s", out)
	}
	if results := strings.Count(runner.read("report.sarif"), `"ruleId"`); results != 4 {
		t.Errorf("SARIF has %d results, and should have all four", results)
	}
	wantText(t, shell{t: t}.read(summary), "| error | "+inOperator[0], "beside 3 that")

	// A push has no base.
	if out := runner.runAction(1, map[string]string{"only-new": "true", "args": "-C operator"}); strings.Count(out, "::error") != 2 {
		t.Errorf("want both findings of the operator, got:\n%s", out)
	}
}
