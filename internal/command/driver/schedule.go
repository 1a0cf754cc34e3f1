package driver

import (
	"cmp"
	"context"
	"runtime"
	"slices"
)

// inImportOrder calls work on each unit once it has returned for the unit's imports. Of those that are
// ready it takes the one with the longest chain of work behind it, so that no processor idles at the end.
func inImportOrder(ctx context.Context, units []*unit, work func(*unit)) error {
	chain := make(map[*unit]int, len(units))
	for _, u := range slices.Backward(units) {
		chain[u] += u.cost()
		for _, imported := range u.imports {
			chain[imported] = max(chain[imported], chain[u])
		}
	}
	waitingFor := make(map[*unit]int, len(units))
	importers := make(map[*unit][]*unit, len(units))
	var ready []*unit
	for _, u := range units {
		waitingFor[u] = len(u.imports)
		for _, imported := range u.imports {
			importers[imported] = append(importers[imported], u)
		}
		if len(u.imports) == 0 {
			ready = append(ready, u)
		}
	}
	byChain := func(a, b *unit) int { return cmp.Compare(chain[a], chain[b]) }
	slices.SortStableFunc(ready, byChain)

	started, done := startWorkers(ctx, len(units), work)
	defer close(started)
	// A second unit for each processor keeps it busy while this goroutine waits for its turn.
	room := 2 * runtime.GOMAXPROCS(0)
	for range units {
		for ; room > 0 && len(ready) > 0; room-- {
			started <- ready[len(ready)-1]
			ready = ready[:len(ready)-1]
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case u := <-done:
			room++
			for _, importer := range importers[u] {
				if waitingFor[importer]--; waitingFor[importer] == 0 {
					at, _ := slices.BinarySearchFunc(ready, importer, byChain)
					ready = slices.Insert(ready, at, importer)
				}
			}
		}
	}
	return ctx.Err()
}

// inParallel calls work on each unit, in any order.
func inParallel(ctx context.Context, units []*unit, work func(*unit)) error {
	started, done := startWorkers(ctx, len(units), work)
	for _, u := range units {
		started <- u
	}
	close(started)
	for range units {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-done:
		}
	}
	return ctx.Err()
}

// startWorkers starts a goroutine for each processor, to work on up to count units. Nobody waits for
// them when ctx ends, since a pass cannot be interrupted.
func startWorkers(ctx context.Context, count int, work func(*unit)) (started, done chan *unit) {
	started, done = make(chan *unit, count), make(chan *unit, count)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for u := range started {
				if ctx.Err() == nil {
					work(u)
					done <- u
				}
			}
		}()
	}
	return started, done
}
