package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Store keeps the latest value under each name. It may forget any.
type Store interface {
	Get(name string) ([]byte, bool)
	Put(name string, value []byte)
}

// archive keeps the report of each task of a package, for as long as the functions behind it stay the same.
// They may move within their files, and the report's positions then move with them.
type archive struct {
	Examiner
	prefix  string
	plan    plan
	program *ir.Program
	sums    *ir.Sums
	// basis hashes what all the tasks rest on, and wiring holds the functions that made their heap.
	basis  ir.Sum
	wiring []*ir.Func
}

// record is a report with all that it rests on.
type record struct {
	Basis ir.Sum
	// Sum is that of Funcs, which lie in Files.
	Funcs, Files []string
	Sum          ir.Sum
	Anchors      []anchor
	Report       report
}

// anchor is a function that holds some position of a report, with the lines that it had then.
type anchor struct {
	Func, File  string
	First, Last int
}

func (a anchor) holds(at source.Position) bool {
	return a.First <= at.Line && at.Line <= a.Last && at.File == a.File
}

// newArchive names records by a folder too, since two work trees may hold one package.
func newArchive(p *Package, examiner Examiner, folder string) *archive {
	a := &archive{Examiner: examiner, prefix: p.Path + " " + folder, plan: p.plan, program: p.Program.Fork(), sums: ir.NewSums(p.Program), wiring: p.World.Ran()}
	a.basis = sha256.Sum256(fmt.Appendln(nil, p.Sum(), a.sums.Declarations(), p.Module, p.resync, p.followPatterns, p.plan.managers, p.plan.informers, p.Imported))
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
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) != nil ||
		kept.Basis != a.basis || a.Explains(kept.Files) || a.sums.Funcs(kept.Funcs) != kept.Sum {
		return report{}, false
	}
	shifts := make([]int, len(kept.Anchors))
	for i, anchor := range kept.Anchors {
		first, _ := a.program.Func(anchor.Func).Lines()
		shifts[i] = first - anchor.First
	}
	isInStep := true
	if slices.ContainsFunc(shifts, func(shift int) bool { return shift != 0 }) {
		source.Move(&kept.Report, func(at source.Position) source.Position {
			moved, isHeld := at, false
			for i, anchor := range kept.Anchors {
				if anchor.holds(at) {
					isInStep = isInStep && (!isHeld || moved.Line == at.Line+shifts[i])
					moved.Line, isHeld = at.Line+shifts[i], true
				}
			}
			return moved
		})
	}
	return kept.Report, isInStep
}

func (a *archive) keep(t task, r report, uses *ir.Uses) {
	used := uses.Funcs()
	kept := record{Basis: a.basis, Funcs: uses.Absent(), Report: r}
	for _, fn := range used {
		kept.Funcs, kept.Files = append(kept.Funcs, fn.ID), append(kept.Files, fn.At.File)
	}
	slices.Sort(kept.Files)
	if kept.Files = slices.Compact(kept.Files); a.Explains(kept.Files) {
		return
	}
	// The basis is blind to how the wiring is laid out, so a report that points into it rests on those functions too.
	kept.Anchors = a.anchors(r, slices.Concat(used, a.wiring))
	for _, anchor := range kept.Anchors {
		kept.Funcs = append(kept.Funcs, anchor.Func)
	}
	kept.Sum = a.sums.Funcs(kept.Funcs)
	a.Store.Put(a.name(t), encode(kept))
}

func (a *archive) anchors(r report, candidates []*ir.Func) (anchors []anchor) {
	lines := map[string][]int{}
	source.Move(&r, func(at source.Position) source.Position {
		lines[at.File] = append(lines[at.File], at.Line)
		return at
	})
	for file := range lines {
		slices.Sort(lines[file])
	}
	for _, fn := range candidates {
		if inFile := lines[fn.At.File]; fn.At.IsValid() && inFile != nil {
			first, last := fn.Lines()
			if i, _ := slices.BinarySearch(inFile, first); i < len(inFile) && inFile[i] <= last {
				anchors = append(anchors, anchor{fn.ID, fn.At.File, first, last})
			}
		}
	}
	return anchors
}

func encode(kept record) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(kept); err != nil {
		panic(err)
	}
	return data.Bytes()
}

// copier sends values to itself, so that gob works out each type once.
type copier struct {
	*gob.Encoder
	*gob.Decoder
}

var copiers = sync.Pool{New: func() any {
	pipe := new(bytes.Buffer)
	return &copier{gob.NewEncoder(pipe), gob.NewDecoder(pipe)}
}}

// detached returns a copy of the exported fields. It keeps nothing of a pass alive, and is just what the archive would give.
func detached(r report) (copied report) {
	c := copiers.Get().(*copier)
	if err := errors.Join(c.Encode(r), c.Decode(&copied)); err != nil {
		panic(err)
	}
	copiers.Put(c)
	return copied
}
