package wakemap

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// rbacWriter writes only Go comments, so that its output can be pasted into a package.
type rbacWriter struct {
	*bufio.Writer
	printer *output.Printer
	binary  *digest.Binary
}

func writeRBAC(w io.Writer, p *output.Printer, run *outcome.Run) error {
	out := &rbacWriter{Writer: bufio.NewWriter(w), printer: p}
	if len(run.Binaries) == 0 {
		out.comment("None of these packages is a main package that runs a controller.")
	}
	for i := range run.Binaries {
		out.binary = &run.Binaries[i]
		out.comment("Binary %s", out.binary.Package)
		out.writeNeeds()
		out.writeUnused()
		out.writeGaps()
		fmt.Fprintln(out)
	}
	return out.Flush()
}

func (w *rbacWriter) comment(format string, args ...any) {
	fmt.Fprintln(w, "// "+output.OneLine(fmt.Sprintf(format, args...)))
}

func (w *rbacWriter) place(at source.Position) string {
	return fmt.Sprintf("%s:%d", w.printer.Path(at.File), at.Line)
}

func (w *rbacWriter) writeNeeds() {
	groups := digest.ByResource(w.binary.Needs)
	slices.SortStableFunc(groups, func(a, b []digest.Need) int {
		return cmp.Or(cmp.Compare(a[0].Resource.Group, b[0].Resource.Group), cmp.Compare(a[0].Resource.Path(), b[0].Resource.Path()))
	})
	for _, needs := range groups {
		// The call that is shown for a verb is its most certain.
		slices.SortStableFunc(needs, func(a, b digest.Need) int { return cmp.Compare(len(caveat(a)), len(caveat(b))) })
		var verbs []string
		for _, need := range needs {
			verbs = slices.Concat(verbs, need.Verbs, need.OrVerbs)
		}
		verbs = framework.SortVerbs(verbs)
		resource := w.binary.Grants.Spell(needs[0].Resource)
		fmt.Fprintln(w)
		if resource.HasGroup {
			fmt.Fprintln(w, resource.Grant(verbs).Marker())
		} else {
			w.comment("%s on %s, in the API group of %s", framework.ListVerbs(verbs), resource, resource.Kind.Package())
		}
		for _, verb := range verbs {
			need := needs[slices.IndexFunc(needs, func(need digest.Need) bool { return uses(need, verb) })]
			w.comment("  %s: %s at %s%s%s", verb, cmp.Or(need.Name, "a source"), w.place(need.At), caveat(need), w.ungranted(need.Resource, verb))
		}
	}
}

func uses(need digest.Need, verb string) bool {
	return slices.Contains(need.Verbs, verb) || slices.Contains(need.OrVerbs, verb)
}

func caveat(need digest.Need) string {
	switch {
	case need.Doubt != "":
		return "; " + need.Doubt
	case need.Purpose == digest.Occasional:
		return "; only in some states"
	case need.Purpose == digest.BlockingOwner:
		return "; only on some clusters"
	case len(need.OrVerbs) > 0:
		return "; it may or may not be cached"
	}
	return ""
}

func (w *rbacWriter) ungranted(resource framework.Resource, verb string) string {
	if allows, _ := w.binary.Grants.Allow(resource, verb); allows == framework.No && len(w.binary.Grants) > 0 {
		return "; NOT GRANTED"
	}
	return ""
}

func (w *rbacWriter) writeUnused() {
	var lines []string
	for _, grant := range w.binary.Grants {
		for _, resource := range grant.Resources {
			unused := slices.DeleteFunc(slices.Clone(grant.Verbs), func(verb string) bool {
				return w.isUsed(framework.Grant{Groups: grant.Groups, Resources: []string{resource}, Verbs: []string{verb}})
			})
			if len(unused) > 0 {
				lines = append(lines, fmt.Sprintf("  %s: %s (%s)", resource, strings.Join(unused, ", "), w.place(grant.At)))
			}
		}
	}
	w.section("Granted, but used by nothing in view:", lines)
}

func (w *rbacWriter) isUsed(grant framework.Grant) bool {
	verb := grant.Verbs[0]
	return slices.ContainsFunc(w.binary.Needs, func(need digest.Need) bool {
		return (verb == framework.Wildcard || uses(need, verb)) && grant.Names(need.Resource) != framework.No
	})
}

func (w *rbacWriter) writeGaps() {
	var lines []string
	for _, gap := range w.binary.Gaps {
		if line := fmt.Sprintf("  %s: %s", w.place(gap.At), gap.Reason); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	w.section("INCOMPLETE: these calls may need more, and may use the grants that seem unused:", lines)
}

func (w *rbacWriter) section(title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintln(w)
		w.comment("%s", title)
	}
	for _, line := range lines {
		w.comment("%s", line)
	}
}
