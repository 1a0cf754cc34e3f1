package driver

import (
	"fmt"
	"go/version"
	"runtime"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// ownLanguage is the newest Go that this build's type checker knows. It is empty for a
// development toolchain.
var ownLanguage = version.Lang(strings.Fields(runtime.Version())[0])

func isNewerThanTool(goVersion string) bool {
	return ownLanguage != "" && version.Compare(version.Lang(goVersion), ownLanguage) > 0
}

const rebuildAdvice = "build it again with that Go (go install github.com/reconcilelint/reconcilelint/cmd/reconcilelint)"

// checkLanguageVersion says once what the type checker would say for every package.
func checkLanguageVersion(graph *load.Graph) error {
	for _, pkg := range graph.Packages {
		if pkg.FirstParty && isNewerThanTool(pkg.Module.GoVersion) {
			return fmt.Errorf("module %s needs %s, but reconcilelint was built with %s; %s",
				pkg.Module.Path, pkg.Module.GoVersion, runtime.Version(), rebuildAdvice)
		}
	}
	return nil
}

// loadProblems has one entry for each cause. Importers that it kept from loading are listed there.
func (r *run) loadProblems() (problems []outcome.Problem) {
	for _, pattern := range r.graph.Unmatched {
		problems = append(problems, outcome.Problem{Package: pattern, Message: "the pattern matches no package"})
	}
	blocked := map[*unit][]string{}
	for _, u := range r.units {
		if u.blocked {
			blocked[u.flaw] = append(blocked[u.flaw], u.Path)
		}
	}
	// One missing module or a lost network makes dozens of packages go missing, so they share an entry.
	missing := -1
	for _, u := range r.units {
		isMissing := u.Error != "" && u.Dir == "" && !u.Root
		switch {
		case isMissing && missing >= 0:
			problems[missing].AlsoMissing = append(problems[missing].AlsoMissing, u.Path)
			problems[missing].Blocked = append(problems[missing].Blocked, blocked[u]...)
		case u.Error != "":
			if isMissing {
				missing = len(problems)
			}
			problems = append(problems, outcome.Problem{Package: u.Path, Message: u.Error, Blocked: blocked[u]})
		case u.failure != nil:
			problems = append(problems, outcome.Problem{Package: u.Path, Message: u.failure.Error(), Blocked: blocked[u]})
		}
	}
	if goVersion := r.graph.Env.GOVERSION; !r.isRepeatable() && isNewerThanTool(goVersion) {
		problems = append(problems, outcome.Problem{Tolerated: true, Message: fmt.Sprintf(
			"the go command is %s, but reconcilelint was built with %s; if the code compiles, %s", goVersion, runtime.Version(), rebuildAdvice)})
	}
	foreign := func(u *unit) bool { return u.Root && !u.FirstParty && len(u.Files) > 0 }
	if at := slices.IndexFunc(r.units, foreign); at >= 0 {
		problems = append(problems, outcome.Problem{Tolerated: true, Message: fmt.Sprintf(
			"packages outside the module and its workspace, such as %s, are not linted; run inside their own module", r.units[at].Path)})
	}
	return problems
}
