package driver

import (
	"context"
	"runtime"
)

// inImportOrder calls work on each unit once it has returned for the unit's imports, on as
// many goroutines as there are processors. When ctx ends it returns without waiting for them.
func inImportOrder(ctx context.Context, units []*unit, work func(*unit)) error {
	ready := make(chan *unit, len(units))
	done := make(chan *unit, len(units))
	defer close(ready)
	waitingFor := make(map[*unit]int, len(units))
	importers := make(map[*unit][]*unit, len(units))
	for _, u := range units {
		waitingFor[u] = len(u.imports)
		for _, imported := range u.imports {
			importers[imported] = append(importers[imported], u)
		}
		if len(u.imports) == 0 {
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
