package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// roomyHeap is the size below which a heap is not worth collecting.
	roomyHeap = 480 << 20
	// leastGrowth, in percent, trades a little time for a lower peak, which is what small CI runners lack.
	leastGrowth = 90
	// smallestHeap is what the runtime takes any smaller heap to hold.
	smallestHeap = 4 << 20
	pacingPeriod = 20 * time.Millisecond
)

// paceCollector lets the heap grow to roomyHeap between collections, however little of it is live.
func paceCollector(ctx context.Context) {
	defer debug.SetGCPercent(leastGrowth)
	ticker := time.NewTicker(pacingPeriod)
	defer ticker.Stop()
	live, current := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, 0
	for {
		metrics.Read(live)
		if wanted := growthFor(live[0].Value.Uint64()); wanted != current {
			current = wanted
			debug.SetGCPercent(current)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// growthFor returns the percentage by which a heap with that many live bytes may grow.
func growthFor(live uint64) int {
	return max(int(roomyHeap*100/max(live, smallestHeap))-100, leastGrowth)
}
