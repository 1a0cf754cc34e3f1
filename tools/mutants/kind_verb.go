package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// dropVerb takes one verb from an RBAC marker.
var dropVerb = &kind{name: "drop-verb", plantInComments: plantDropVerb, explain: explainDropVerb}

type permission struct{ group, resource, verb string }

// marker is an RBAC marker whose lists are written with semicolons.
type marker struct {
	*file
	*ast.Comment
}

var (
	markerStart    = regexp.MustCompile(`^//\s*\+kubebuilder:rbac:`)
	markerArgument = regexp.MustCompile(`\b(groups|resources|verbs)=([^,\s]*)`)
)

// list returns the items of an argument, and the place of the first.
func (m marker) list(name string) ([]string, token.Pos) {
	for _, match := range markerArgument.FindAllStringSubmatchIndex(m.Text, -1) {
		if m.Text[match[2]:match[3]] == name {
			return strings.Split(m.Text[match[4]:match[5]], ";"), m.Pos() + token.Pos(match[4])
		}
	}
	return nil, token.NoPos
}

func (m marker) permissions() (all []permission) {
	groups, _ := m.list("groups")
	resources, _ := m.list("resources")
	verbs, _ := m.list("verbs")
	for _, group := range groups {
		if group = strings.Trim(group, `"`); group == "core" {
			group = ""
		}
		for _, resource := range resources {
			for _, verb := range verbs {
				all = append(all, permission{group, strings.Trim(resource, `"`), strings.Trim(verb, `"`)})
			}
		}
	}
	return all
}

func (m marker) grants(wanted permission) bool {
	covers := func(granted, wanted string) bool { return granted == wanted || granted == "*" }
	return slices.ContainsFunc(m.permissions(), func(p permission) bool {
		return covers(p.group, wanted.group) && covers(p.resource, wanted.resource) && covers(p.verb, wanted.verb)
	})
}

// plantDropVerb leaves out what would not change the role: a verb that another marker grants too, and
// a marker in a function's doc comment, which controller-gen does not read.
func plantDropVerb(p *program) (changes []*change) {
	var markers []marker
	for _, f := range p.files {
		for _, group := range f.syntax.Comments {
			for _, comment := range group.List {
				if markerStart.MatchString(comment.Text) && !documentsFunction(f, group) {
					markers = append(markers, marker{f, comment})
				}
			}
		}
	}
	for _, m := range markers {
		verbs, at := m.list("verbs")
		for i, verb := range verbs {
			dropped := keep(m.permissions(), func(p permission) bool {
				return p.verb == verb && !slices.ContainsFunc(markers, func(other marker) bool { return other != m && other.grants(p) })
			})
			if len(dropped) > 0 && verb != "*" {
				changes = append(changes, m.without(&ast.Ident{NamePos: at, Name: verb}, i, len(verbs), dropped))
			}
			at += token.Pos(len(verb) + 1)
		}
	}
	return changes
}

func documentsFunction(f *file, group *ast.CommentGroup) bool {
	return slices.ContainsFunc(f.syntax.Decls, func(d ast.Decl) bool {
		fn, ok := d.(*ast.FuncDecl)
		return ok && fn.Doc == group
	})
}

// without removes verb i of some count, with a semicolon beside it. A marker must keep one, so the last takes the marker along.
func (m marker) without(verb *ast.Ident, i, count int, dropped []permission) *change {
	c := site{decl: &decl{file: m.file}}.change(verb)
	c.dropped = dropped
	switch {
	case count == 1:
		return c.replace(m.Pos(), m.End(), "//")
	case i == 0:
		return c.replace(verb.Pos(), verb.End()+1, "")
	}
	return c.replace(verb.Pos()-1, verb.End(), "")
}

// explainDropVerb accepts that the map of the original lists the verb as unused, and has resolved every call.
func explainDropVerb(ctx context.Context, t *trial) (account, error) {
	if err := t.files.restore(); err != nil {
		return account{}, err
	}
	text, err := t.linter.grants(ctx)
	if err != nil {
		return account{}, err
	}
	a := account{isHarmless: !strings.Contains(text, "// INCOMPLETE")}
	if !a.isHarmless {
		a.said = append(a.said, "map: some calls are not resolved")
	}
	for _, p := range t.dropped {
		unused := regexp.MustCompile(fmt.Sprintf(`(?m)^//   %s: (\w+, )*%s(, \w+)* \(%s\)$`,
			regexp.QuoteMeta(p.resource), regexp.QuoteMeta(p.verb), regexp.QuoteMeta(t.subject.String())))
		if unused.MatchString(text) {
			a.said = append(a.said, fmt.Sprintf("map: nothing uses %s on %s", p.verb, p.resource))
		} else {
			a.isHarmless, a.said = false, append(a.said, fmt.Sprintf("map: %s on %s is not listed as unused", p.verb, p.resource))
		}
	}
	return a, nil
}
