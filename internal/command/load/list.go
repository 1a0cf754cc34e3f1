package load

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// listed is a package as "go list" prints it. Calling go list directly, in place of
// go/packages, saves two runs of the go command and tells cgo files from the others.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	IgnoredGoFiles        []string
	CompiledGoFiles       []string
	Imports               []string
	ImportMap             map[string]string
	Standard, DepOnly     bool
	Module                *listedModule
	Error                 *struct{ Pos, Err string }
}

type listedModule struct {
	Path, Version, GoVersion, Dir, Sum string
	Main                               bool
}

// EmbedFiles is asked for so that go list checks the //go:embed patterns.
const listedFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,IgnoredGoFiles,EmbedFiles,Imports,ImportMap,Standard,DepOnly,Module,Error"

// List finds the packages of a request. One that does not load carries its own error.
func List(ctx context.Context, request Request) (*Graph, error) {
	env, err := request.readEnv(ctx)
	if err != nil {
		return nil, err
	}
	if !env.inModule() && !env.inWorkspace() {
		return nil, noModuleError(request.Dir, env)
	}
	selection, err := selectPackages(ctx, request, env)
	if err != nil {
		return nil, err
	}
	walked := make(chan passedOver, 1)
	go func() { walked <- selection.walk() }()

	all, warnings, err := request.list(ctx, []string{"-deps", "-json=" + listedFields}, selection.patterns)
	if err != nil {
		return nil, err
	}
	graph := &Graph{Request: request, Env: env, Packages: link(all, request.Dir, env), Unmatched: unmatched(warnings)}
	graph.WholeModule = selection.covers(all)
	passed := <-walked
	graph.NestedModules, graph.LeftOut = passed.nestedModules, selection.leftOut(all, passed.files)
	return graph, nil
}

func (r Request) list(ctx context.Context, flags, patterns []string) ([]listed, string, error) {
	args := append([]string{"list", "-e", "-buildvcs=false", "-pgo=off"}, flags...)
	if r.Tags != "" {
		args = append(args, "-tags="+r.Tags)
	}
	if len(r.Overlay) > 0 {
		scratch, err := os.MkdirTemp("", "reconcilelint-overlay")
		if err != nil {
			return nil, "", err
		}
		defer os.RemoveAll(scratch)
		flag, err := r.Overlay.writeTo(scratch)
		if err != nil {
			return nil, "", err
		}
		args = append(args, flag)
	}
	return goJSON[listed](ctx, r, slices.Concat(args, []string{"--"}, patterns)...)
}

func (e Env) inModule() bool { return e.GOMOD != "" && e.GOMOD != os.DevNull }

func (e Env) inWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

func noModuleError(dir string, env Env) error {
	if env.GOMOD == "" {
		return fmt.Errorf("modules are turned off; unset GO111MODULE and run inside a Go module")
	}
	return fmt.Errorf("%w in %s or above it; run inside a Go module, or name one with -C; -all-modules lints those below", ErrNoModule, dir)
}

// ErrNoModule is for a folder that is in neither a module nor a workspace.
var ErrNoModule = errors.New("no go.mod")

func unmatched(warnings string) []string {
	var patterns []string
	for line := range strings.Lines(warnings) {
		if quoted, ok := strings.CutSuffix(strings.TrimSpace(line), " matched no packages"); ok {
			if pattern, err := strconv.Unquote(strings.TrimPrefix(quoted, "go: warning: ")); err == nil {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

const cycleError = "import cycle not allowed"

// link relies on go list printing each package after its imports, so a cycle leaves no edge.
func link(all []listed, dir string, env Env) []*Package {
	packages := make([]*Package, 0, len(all))
	byPath := make(map[string]*Package, len(all))
	for i := range all {
		entry := &all[i]
		pkg := entry.convert(dir, env)
		imports := entry.Imports
		if pkg.UsesCgo && pkg.Module != nil {
			// The files that cgo writes import these too.
			imports = append(imports, "unsafe", "syscall", "runtime/cgo")
		}
		for _, path := range imports {
			if imported := byPath[path]; imported != nil {
				pkg.Imports[path] = imported
			} else if pkg.Error == "" && slices.ContainsFunc(all[i:], func(later listed) bool { return later.ImportPath == path }) {
				pkg.Error = cycleError + ": it imports " + path + ", which imports it in turn"
			}
		}
		for spelled, path := range entry.ImportMap {
			if imported := byPath[path]; imported != nil {
				delete(pkg.Imports, path)
				pkg.Imports[spelled] = imported
			}
		}
		byPath[pkg.Path] = pkg
		packages = append(packages, pkg)
	}
	return packages
}

func (l *listed) convert(dir string, env Env) *Package {
	pkg := &Package{
		Path: l.ImportPath, Name: l.Name, Dir: l.Dir, Root: !l.DepOnly, UsesCgo: len(l.CgoFiles) > 0,
		Imports: make(map[string]*Package, len(l.Imports)),
	}
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles) {
		pkg.Files = append(pkg.Files, filepath.Join(l.Dir, name))
	}
	// link reports a cycle where it cuts it.
	if l.Error != nil && l.Error.Err != cycleError {
		pkg.Error = strings.Join(strings.Fields(l.Error.Err), " ")
		if strings.HasPrefix(pkg.Error, "pattern ") && len(pkg.Files) > 0 {
			pkg.Error = "//go:embed " + pkg.Error
		}
		if at := l.Error.Pos; at != "" {
			if !filepath.IsAbs(at) {
				at = filepath.Join(dir, at)
			}
			pkg.Error = at + ": " + pkg.Error
		}
	}
	if l.Standard && version.IsValid(env.GOVERSION) && !strings.Contains(env.GOVERSION, "devel") {
		pkg.Release = env.GOVERSION
	}
	if module := l.Module; module != nil && !l.Standard {
		pkg.Module = &analysis.Module{Path: module.Path, Version: module.Version, Dir: module.Dir}
		if module.GoVersion != "" {
			pkg.Module.GoVersion = "go" + module.GoVersion
		}
		pkg.FirstParty = len(pkg.Files) > 0 && model.IsFirstPartyFile(module.Version, pkg.Files[0])
		if module.Version != "" && env.GOMODCACHE != "" && Within(env.GOMODCACHE, l.Dir) {
			pkg.Release = module.Dir + " " + module.Sum
		}
	}
	return pkg
}

// CgoOutput runs cgo on a package and returns the Go files that the compiler would be given.
func (r Request) CgoOutput(ctx context.Context, pkg *Package) ([]string, error) {
	all, warnings, err := r.list(ctx, []string{"-compiled", "-json=CompiledGoFiles,Error"}, []string{pkg.Path})
	if err != nil {
		return nil, err
	}
	if len(all) != 1 || len(all[0].CompiledGoFiles) <= len(pkg.Files) {
		if len(all) == 1 && all[0].Error != nil {
			warnings = all[0].Error.Err
		}
		return nil, fmt.Errorf("cgo failed: %s", cause(warnings, os.ErrNotExist))
	}
	files := all[0].CompiledGoFiles
	for i, name := range files {
		if !filepath.IsAbs(name) {
			files[i] = filepath.Join(pkg.Dir, name)
		}
	}
	return files, nil
}
