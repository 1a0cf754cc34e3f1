package main

import (
	"bytes"
	"fmt"
	"go/ast"

	"github.com/aymanbagabas/go-udiff"
)

// mutant is a file with one bug planted in it.
type mutant struct {
	id      string
	kind    *kind
	file    *file
	edits   []edit
	content []byte
	// dropped is what a mutant of a marker no longer grants.
	dropped []permission
	// subject holds the lines of the bug's subject in content, and function those of the declaration around it.
	subject, function span
	// origin is where the subject starts in the original.
	origin place
}

// span is some lines of a file.
type span struct {
	place
	last int
}

func (s span) holds(at place) bool {
	return at.File == s.File && s.Line <= at.Line && at.Line <= s.last
}

func newMutant(repo string, k *kind, c *change) *mutant {
	f, start := c.file, c.tokens.PositionFor(c.subject.Pos(), false)
	m := &mutant{
		id:   fmt.Sprintf("%s:%s:%s:%d:%d", repo, k.name, f.name, start.Line, start.Column),
		kind: k, file: f, edits: c.edits, dropped: c.dropped, content: apply(f.content, c.edits), origin: place{f.name, start.Line},
	}
	lines := func(node ast.Node) span {
		return span{place{f.name, m.lineAt(f.tokens.Offset(node.Pos()))}, m.lineAt(f.tokens.Offset(node.End()) - 1)}
	}
	if m.subject = lines(c.subject); c.root.Valid() {
		m.function = lines(c.root.Node())
	}
	return m
}

// lineAt returns the line to which a byte of the original has moved.
func (m *mutant) lineAt(offset int) int {
	newline := []byte("\n")
	line := 1 + bytes.Count(m.file.content[:offset], newline)
	for _, e := range m.edits {
		if e.start > offset {
			break
		}
		line -= bytes.Count(m.file.content[e.start:min(e.end, offset)], newline)
		if e.end <= offset {
			line += bytes.Count([]byte(e.text), newline)
		}
	}
	return line
}

// moved returns where a place of the original lies in the mutant.
func (m *mutant) moved(at place) place {
	if at.File == m.file.name && at.Line > 0 {
		at.Line = m.lineAt(m.file.tokens.Offset(m.file.tokens.LineStart(at.Line)))
	}
	return at
}

// placeOf returns the first line of the mutant that holds a text.
func (m *mutant) placeOf(text string) place {
	before, _, _ := bytes.Cut(m.content, []byte(text))
	return place{m.file.name, 1 + bytes.Count(before, []byte("\n"))}
}

func (m *mutant) diff() string {
	return udiff.Unified("a/"+m.file.name, "b/"+m.file.name, string(m.file.content), string(m.content))
}
