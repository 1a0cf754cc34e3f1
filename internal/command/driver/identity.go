package driver

import (
	"bytes"

	"github.com/reconcilelint/reconcilelint/internal/command/identity"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// lintedFiles parses, once each, the few files that hold findings. Their packages may have
// come from the cache.
type lintedFiles struct {
	run    *run
	unitOf map[string]*unit
	parsed map[string]*lintedFile
}

type lintedFile struct {
	*identity.File
	unit *unit
}

func newLintedFiles(r *run) *lintedFiles {
	return &lintedFiles{run: r, unitOf: map[string]*unit{}, parsed: map[string]*lintedFile{}}
}

func (l *lintedFiles) add(u *unit) {
	for _, name := range u.Files {
		l.unitOf[name] = u
	}
}

// open returns nil for a file of no linted package.
func (l *lintedFiles) open(name string) *lintedFile {
	u := l.unitOf[name]
	if file := l.parsed[name]; file != nil || u == nil {
		return file
	}
	var content bytes.Buffer
	// It was read and parsed before; if it has changed since, read stops the caching.
	_ = l.run.read(u, name, &content)
	l.parsed[name] = &lintedFile{identity.Parse(name, content.Bytes()), u}
	return l.parsed[name]
}

// identify describes each finding in a way that survives moved lines and new wording.
func (l *lintedFiles) identify(findings []*outcome.Finding) {
	for _, f := range findings {
		if file := l.open(f.At.File); file != nil {
			f.Function, f.Site = file.Function(f.At.Line), file.Site(f.At)
		}
		for _, step := range f.Trace {
			if file := l.open(step.At.File); file != nil {
				spot := outcome.Spot{Package: file.unit.Path, Function: file.Function(step.At.Line), Near: file.Near(step.At.Line)}
				f.Site.Traced = append(f.Site.Traced, spot)
			}
		}
	}
	identity.Fingerprint(findings)
}
