// Package baseline records the findings that a project has, so that a gate can fail on new ones only.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reconcilelint/reconcilelint/internal/command/identity"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// formatVersion is what Write gives. Version 1 knew a finding by its message.
const formatVersion = 2

// Baseline is the content of a baseline file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
	// Uncovered lists what -require-resolved lets pass.
	Uncovered []omission `json:"uncovered,omitempty"`

	// isOfSameSearch is set where the entries come from a run that looked for just what this one does.
	isOfSameSearch bool
}

// entry holds neither a line nor a file name, so that code can move within its package.
// One of version 1 has only its package, function, rule, near and message.
type entry struct {
	Package  string   `json:"package"`
	Function string   `json:"function"`
	Rule     string   `json:"rule"`
	Form     string   `json:"form,omitempty"`
	Subject  string   `json:"subject,omitempty"`
	Code     string   `json:"code,omitempty"`
	Calls    []string `json:"calls,omitempty"`
	Near     string   `json:"near,omitempty"`
	Origin   string   `json:"origin,omitempty"`
	About    []string `json:"about,omitempty"`
	// Message is for people. Once the code has changed, the names in it are evidence too.
	Message string `json:"message"`

	// wasHidden entries excuse nothing. They keep a finding that is still hidden from taking another's entry.
	wasHidden bool
}

func entryOf(f *outcome.Finding) entry {
	return entry{
		Package: f.Package, Function: f.Function, Rule: f.Rule, Form: f.Form, Subject: f.Subject,
		Code: f.Site.Code, Calls: f.Site.Calls, Near: f.Site.Near, Origin: originOf(f), About: aboutOf(f), Message: f.Message,
	}
}

func (e *entry) function() identity.Function {
	return identity.Function{Package: e.Package, Name: e.Function}
}

func (e *entry) isComplaint() bool { return strings.HasPrefix(e.Message, "//lint:") }

// Read reads a baseline file.
func Read(name string) (*Baseline, error) {
	content, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; -write-baseline makes one", name)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", name, err)
	}
	return b, nil
}

var conflictMarker = regexp.MustCompile(`(?m)^<{7} `)

func parse(content []byte) (*Baseline, error) {
	// PowerShell and Notepad add a byte order mark, or save as UTF-16.
	content, err := io.ReadAll(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	lineAt := func(offset int64) int {
		return 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n"))
	}
	if len(bytes.TrimSpace(content)) == 0 {
		return &Baseline{Version: formatVersion, Findings: []entry{}}, nil
	}
	if at := conflictMarker.FindIndex(content); at != nil {
		return nil, fmt.Errorf("line %d: unresolved merge conflict; resolve it, or run -write-baseline again", lineAt(int64(at[0])))
	}
	// The version comes first, since another one may lay out the rest in another way.
	var header struct {
		Version     int `json:"version"`
		Controllers json.RawMessage
	}
	b := new(Baseline)
	if err = json.Unmarshal(content, &header); err == nil && header.Version <= formatVersion {
		err = json.Unmarshal(content, b)
	}
	syntaxErr, typeErr := (*json.SyntaxError)(nil), (*json.UnmarshalTypeError)(nil)
	switch {
	case errors.As(err, &syntaxErr):
		return nil, fmt.Errorf("line %d: not valid JSON: %w", lineAt(syntaxErr.Offset), err)
	case errors.As(err, &typeErr):
		return nil, fmt.Errorf("line %d: %s cannot be a JSON %s", lineAt(typeErr.Offset), cmp.Or(typeErr.Field, "a baseline"), typeErr.Value)
	case err != nil:
		return nil, err
	case header.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this reconcilelint reads up to version %d; upgrade it", header.Version, formatVersion)
	case header.Version < 1:
		return nil, errors.New(`it has no "version", so it is not a baseline; -write-baseline makes one`)
	case header.Controllers != nil:
		return nil, errors.New("it is a report from -format json, not a baseline; -write-baseline makes one")
	}
	for i, e := range b.Findings {
		if e.Rule == "" || e.Package == "" || e.Message+e.Code == "" {
			return nil, fmt.Errorf("finding %d lacks its rule, its package, or both its code and its message", i+1)
		}
	}
	b.Findings = splitByKind(b.Findings)
	return b, nil
}
