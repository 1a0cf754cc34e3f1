package model

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// maxHelpers bounds the goroutines, in the whole process, that do tasks beside a package's own. Each holds a pass in memory.
const maxHelpers = 3

var helpers = make(chan struct{}, min(runtime.GOMAXPROCS(0)-1, maxHelpers))

// crew does the tasks of one package.
type crew struct {
	pkg      *Package
	examiner Examiner
	archive  func() *archive
}

func newCrew(pkg *Package, examiner Examiner, folder string) *crew {
	return &crew{pkg, examiner, sync.OnceValue(func() *archive { return newArchive(pkg, examiner, folder) })}
}

// do returns the report of each task, from the archive if its code has not changed. The heaviest are started first.
func (c *crew) do(tasks []task) []report {
	reports := make([]report, len(tasks))
	var due []int
	for i, t := range tasks {
		var isKept bool
		if reports[i], isKept = c.archive().recall(t); !isKept {
			due = append(due, i)
		}
	}
	weight := func(i int) int { return int(c.pkg.plan.entry(tasks[i]).Weight) }
	slices.SortStableFunc(due, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
	queue, spare := make(chan int, len(due)), 0
	for n, i := range due {
		if queue <- i; n > 0 {
			spare += weight(i)
		}
	}
	close(queue)
	work := func(heap *Package) {
		for i := range queue {
			uses := heap.Program.Record(func() { reports[i] = heap.perform(tasks[i], c.examiner) })
			c.archive().keep(tasks[i], reports[i], uses)
		}
	}
	var group sync.WaitGroup
	// A helper has to run the wiring again for a heap of its own, which only enough work repays.
	for n := 1; n < len(due) && spare > n*c.pkg.World.Size() && hireHelper(); n++ {
		heap := &Package{Code: c.pkg.Code, Imported: c.pkg.Imported, Caching: c.pkg.Caching}
		heap.Program, heap.Problems = heap.Program.Fork(), nil
		group.Go(func() {
			defer func() { <-helpers }()
			heap.discover()
			work(heap)
		})
	}
	work(c.pkg)
	group.Wait()
	return reports
}

func hireHelper() bool {
	select {
	case helpers <- struct{}{}:
		return true
	default:
		return false
	}
}
