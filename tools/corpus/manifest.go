package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/tools/internal/jsonl"
	"github.com/reconcilelint/reconcilelint/tools/internal/trees"
)

// tree is the unit that is linted.
type tree trees.Tree

func (t tree) folder() string  { return trees.Tree(t).Folder() }
func (t tree) String() string  { return trees.Tree(t).String() }
func (t tree) validate() error { return trees.Tree(t).Validate() }

// site is a place that a rule must, or must not, report.
type site struct {
	tree
	File    string `json:"file"`
	Func    string `json:"func"`
	Lines   [2]int `json:"lines"`
	Rule    string `json:"rule"`
	Verdict string `json:"verdict"`
}

func (s site) validate() error {
	return errors.Join(s.tree.validate(), oneOf("verdict", s.Verdict, "bug", "fine"))
}

// bug is a defect that was present at Parent and mended by Fix.
type bug struct {
	ID     string `json:"id"`
	Repo   string `json:"repo"`
	Parent string `json:"parent"`
	Fix    string `json:"fix"`
	Kind   string `json:"kind"`
	Module string `json:"module"`
	File   string `json:"file"`
	Func   string `json:"func"`
	Lines  [2]int `json:"lines"`
}

func (b bug) before() tree { return tree{b.Repo, b.Parent, b.Module} }
func (b bug) after() tree  { return tree{b.Repo, b.Fix, b.Module} }

func (b bug) validate() error { return errors.Join(b.before().validate(), b.after().validate()) }

// project is a tree whose findings are read to measure precision.
type project struct {
	tree
	Set string `json:"set"`
}

var projectSets = []string{"tuned", "held-out"}

func (p project) validate() error {
	return errors.Join(p.tree.validate(), oneOf("set", p.Set, projectSets...))
}

// verdict records whether one finding in a project is right.
type verdict struct {
	Repo        string `json:"repo"`
	Commit      string `json:"commit"`
	Rule        string `json:"rule"`
	File        string `json:"file"`
	Line        int    `json:"line"`
	Fingerprint string `json:"fingerprint"`
	Verdict     string `json:"verdict"`
	Why         string `json:"why"`
}

func (v verdict) validate() error { return oneOf("verdict", v.Verdict, "right", "wrong") }

func oneOf(field, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s %q is not one of %s", field, value, strings.Join(allowed, ", "))
}

// filter selects rows. An empty list selects everything.
type filter struct {
	manifests, repos, kinds, ids []string
}

func selects(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }

func (f filter) selectsRow(manifest, repo, id string) bool {
	inRepo := slices.ContainsFunc(f.repos, func(part string) bool {
		return strings.Contains(strings.ToLower(repo), strings.ToLower(part))
	})
	return selects(f.manifests, manifest) && selects(f.ids, id) && (len(f.repos) == 0 || inRepo)
}

// manifests holds the selected rows.
type manifests struct {
	seeds, sites              []site
	bugs, newKinds, laterBugs []bug
	rulings, laterRulings     []ruling
	projects                  []project
	verdicts                  []verdict
}

func readManifests(dir string, f filter) (manifests, error) {
	var errs []error
	for _, name := range f.manifests {
		errs = append(errs, oneOf("manifest", name, "seeds", "sites", "bugs", "new-kinds", "later-bugs", "judged", "later-judged", "projects"))
	}
	readBugs := func(name string) []bug {
		return readRows(dir, name, &errs, func(b bug) bool { return f.selectsRow(name, b.Repo, b.ID) && selects(f.kinds, b.Kind) })
	}
	m := manifests{
		seeds: readRows(dir, "seeds", &errs, func(s site) bool {
			return f.selectsRow("seeds", s.Repo, "") && selects(f.kinds, s.Rule)
		}),
		sites: readRows(dir, "sites", &errs, func(s site) bool {
			return f.selectsRow("sites", s.Repo, "") && selects(f.kinds, s.Rule)
		}),
		bugs:     readBugs("bugs"),
		projects: readRows(dir, "projects", &errs, func(p project) bool { return f.selectsRow("projects", p.Repo, "") }),
		verdicts: readRows(dir, "verdicts", &errs, func(verdict) bool { return true }),
	}
	// A folder of manifests need not have these, unless they are asked for.
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name+".jsonl"))
		return err == nil || slices.Contains(f.manifests, name)
	}
	if has("new-kinds") {
		m.newKinds = readBugs("new-kinds")
	}
	if has("later-bugs") {
		m.laterBugs = readBugs("later-bugs")
	}
	for name, rulings := range map[string]*[]ruling{"judged": &m.rulings, "later-judged": &m.laterRulings} {
		if has(name) {
			*rulings = readRows(dir, name, &errs, func(r ruling) bool { return f.selectsRow(name, r.Repo, "") && selects(f.kinds, r.Rule) })
		}
	}
	if err := errors.Join(errs...); err != nil {
		return m, err
	}
	if len(m.seeds)+len(m.sites)+len(m.bugs)+len(m.newKinds)+len(m.laterBugs)+len(m.rulings)+len(m.laterRulings)+len(m.projects) == 0 {
		return m, errors.New("the filters select no row")
	}
	return m, nil
}

// readRows adds every bad row to errs, so that one run names them all.
func readRows[Row interface{ validate() error }](dir, name string, errs *[]error, keep func(Row) bool) []Row {
	rows, err := jsonl.Read(filepath.Join(dir, name+".jsonl"), Row.validate)
	*errs = append(*errs, err)
	return slices.DeleteFunc(rows, func(row Row) bool { return !keep(row) })
}
