package driver

import (
	"context"
	"runtime"
)

// inImportOrder calls work on each unit once it has returned for the unit's imports.
func inImportOrder(ctx context.Context, units []*unit, work func(*unit)) error {
	return schedule(ctx, units, func(u *unit) []*unit { return u.imports }, work)
}

// inParallel calls work on each unit, in any order.
func inParallel(ctx context.Context, units []*unit, work func(*unit)) error {
	return schedule(ctx, units, func(*unit) []*unit { return nil }, work)
}

// schedule uses as many goroutines as there are processors. When ctx ends it returns without
// waiting for them, since a pass cannot be interrupted.
func schedule(ctx context.Context, units []*unit, after func(*unit) []*unit, work func(*unit)) error {
	ready := make(chan *unit, len(units))
	done := make(chan *unit, len(units))
	defer close(ready)
	waitingFor := make(map[*unit]int, len(units))
	importers := make(map[*unit][]*unit, len(units))
	for _, u := range units {
		waitingFor[u] = len(after(u))
		for _, imported := range after(u) {
			importers[imported] = append(importers[imported], u)
		}
		if len(after(u)) == 0 {
			ready <- u
		}
	}
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for u := range ready {
				if ctx.Err() == nil {
					work(u)
					done <- u
				}
			}
		}()
	}
	for range units {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case u := <-done:
			for _, importer := range importers[u] {
				if waitingFor[importer]--; waitingFor[importer] == 0 {
					ready <- importer
				}
			}
		}
	}
	return ctx.Err()
}
