package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Store keeps the latest value under each name. It may forget any.
type Store interface {
	Get(name string) ([]byte, bool)
	Put(name string, value []byte)
}

// archive keeps the report of each task of a package, for as long as the code behind it stays the same.
type archive struct {
	Examiner
	prefix string
	plan   plan
	sums   *ir.Sums
	// basis hashes what all the tasks rest on, and wiringFiles holds the code that made their heap.
	basis       ir.Sum
	wiringFiles []string
}

// record is a report with all that it rests on.
type record struct {
	Basis  ir.Sum
	Files  []string
	Sums   []ir.Sum
	Absent []string
	Report report
}

// newArchive names records by a file too, since two work trees may hold one package.
func newArchive(p *Package, examiner Examiner, anchor string) *archive {
	a := &archive{Examiner: examiner, prefix: p.Path + " " + filepath.Dir(anchor), plan: p.plan, sums: ir.NewSums(p.Program)}
	basis := sha256.New()
	fmt.Fprintln(basis, p.Sum(), a.sums.Declarations(), p.Module, p.Resync, p.followPatterns, p.plan.managers, p.plan.informers, p.Imported)
	a.basis = ir.Sum(basis.Sum(nil))
	for _, fn := range p.World.Ran() {
		a.wiringFiles = append(a.wiringFiles, fn.At.File)
	}
	slices.Sort(a.wiringFiles)
	a.wiringFiles = slices.Compact(a.wiringFiles)
	return a
}

func (a *archive) name(t task) string {
	id := a.plan.entry(t).ID
	// A function keeps its record when another becomes heavier and takes its place.
	if t.origin == unwired {
		t.index = 0
	}
	return fmt.Sprint(a.prefix, t, id)
}

func (a *archive) recall(t task) (report, bool) {
	data, ok := a.Store.Get(a.name(t))
	var kept record
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) != nil {
		return report{}, false
	}
	isCurrent := kept.Basis == a.basis && !slices.ContainsFunc(kept.Absent, a.sums.Has) &&
		slices.EqualFunc(kept.Files, kept.Sums, func(file string, sum ir.Sum) bool { return a.sums.File(file) == sum })
	return kept.Report, isCurrent && !a.Explains(kept.Files)
}

func (a *archive) keep(t task, r report, uses *ir.Uses) {
	kept := record{Basis: a.basis, Files: uses.Files(), Absent: uses.Absent(), Report: r}
	if a.Explains(kept.Files) {
		return
	}
	// The basis is blind to where the wiring stands, so a report that points into it needs those files too.
	text := encode(record{Report: r})
	for _, file := range a.wiringFiles {
		if !slices.Contains(kept.Files, file) && bytes.Contains(text, []byte(file)) {
			kept.Files = append(kept.Files, file)
		}
	}
	for _, file := range kept.Files {
		kept.Sums = append(kept.Sums, a.sums.File(file))
	}
	a.Store.Put(a.name(t), encode(kept))
}

func encode(kept record) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(kept); err != nil {
		panic(err)
	}
	return data.Bytes()
}
