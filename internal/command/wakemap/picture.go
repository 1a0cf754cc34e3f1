package wakemap

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// picture is one controller, with what wakes it on the left and what it touches on the right.
// Controllers share no boxes: with thirty of them the arrows could not be followed.
type picture struct {
	centre         box
	wakers, others []box
}

// box has a title and a few short lines of plain text.
type box struct {
	look  look
	title string
	notes []string
}

// look is the colours of one sort of box.
type look struct {
	name, fill, border string
	dashed             bool
}

var (
	controllerLook = look{"controller", "#dbeafe", "#1d4ed8", false}
	watchLook      = look{"watch", "#dcfce7", "#15803d", false}
	usedLook       = look{"used", "#f3f4f6", "#6b7280", false}
	unwatchedLook  = look{"unwatched", "#fed7aa", "#c2410c", true}
	externalLook   = look{"external", "#ede9fe", "#6d28d9", false}
	unresolvedLook = look{"unresolved", "#fee2e2", "#b91c1c", true}

	looks = []look{controllerLook, watchLook, usedLook, unwatchedLook, externalLook, unresolvedLook}
)

func draw(p *output.Printer, c *digest.Controller) picture {
	pic := picture{centre: newBox(controllerLook, c.Name, lastElements(c.Package), c.Framework)}
	for _, watch := range c.Watches {
		notes := []string{watch.Role + ": " + cmp.Or(filter(watch), "every change")}
		if watch.Selector != "" {
			notes = append(notes, "cache: "+watch.Selector)
		}
		if watch.MetadataOnly {
			notes = append(notes, "metadata only")
		}
		pic.wakers = append(pic.wakers, newBox(watchLook, cmp.Or(watch.Kind.Name(), "no known kind"), notes...))
	}
	if delays := distinct(c.Timers, func(t digest.Timer) string { return cmp.Or(t.Delay, "computed") }); len(delays) > 0 {
		pic.wakers = append(pic.wakers, newBox(watchLook, "timer", strings.Join(delays, ", ")))
	}
	if gaps := distinct(c.Gaps, func(g digest.Gap) string { return describeGap(p, g) }); len(gaps) > 0 {
		pic.wakers = append(pic.wakers, newBox(unresolvedLook, "unresolved", atMost(3, gaps)...))
	}
	for _, u := range usages(c) {
		if verbs := strings.Join(u.verbs, ", "); u.unwatched {
			pic.others = append(pic.others, newBox(unwatchedLook, u.kind.Name(), verbs+"; "+notWatched(c)))
		} else {
			pic.others = append(pic.others, newBox(usedLook, cmp.Or(u.kind.Name(), "unknown kind"), verbs))
		}
	}
	if calls := distinct(c.Externals, describeExternal); len(calls) > 0 {
		pic.others = append(pic.others, newBox(externalLook, "outside the cluster", atMost(5, calls)...))
	}
	return pic
}

func describeGap(p *output.Printer, gap digest.Gap) string {
	if !gap.At.IsValid() {
		return gap.Reason
	}
	return fmt.Sprintf("%s (%s:%d)", gap.Reason, path.Base(p.Path(gap.At.File)), gap.At.Line)
}

func newBox(look look, title string, notes ...string) box {
	b := box{look: look, title: output.OneLine(title)}
	for _, note := range notes {
		b.notes = append(b.notes, wrap(output.OneLine(note))...)
	}
	return b
}

func wrap(text string) []string {
	const width = 46
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func lastElements(importPath string) string {
	elements := strings.Split(importPath, "/")
	return strings.Join(elements[max(len(elements)-3, 0):], "/")
}

func distinct[T any](list []T, describe func(T) string) []string {
	var texts []string
	for _, item := range list {
		if text := describe(item); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func atMost(n int, lines []string) []string {
	if len(lines) <= n+1 {
		return lines
	}
	return append(lines[:n:n], fmt.Sprintf("and %d more", len(lines)-n))
}

// canvas is a language for pictures.
type canvas interface {
	box(id string, b box)
	arrow(from, to string, look look)
}

func paint(on canvas, p *output.Printer, controllers []digest.Controller) {
	for i := range controllers {
		pic, centre := draw(p, &controllers[i]), fmt.Sprintf("c%d", i)
		on.box(centre, pic.centre)
		for j, b := range pic.wakers {
			id := fmt.Sprintf("%sw%d", centre, j)
			on.box(id, b)
			on.arrow(id, centre, b.look)
		}
		for j, b := range pic.others {
			id := fmt.Sprintf("%su%d", centre, j)
			on.box(id, b)
			on.arrow(centre, id, b.look)
		}
	}
}
