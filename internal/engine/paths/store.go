package paths

import (
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/slab"
)

// store holds the bulk of the graphs of one walk.
type store struct {
	// queues holds those that finished searches have left.
	queues     [][]visit
	nodeSlab   slab.Of[node]
	eventSlab  slab.Of[Event]
	nodeLists  slab.Of[*node]
	eventLists slab.Of[*Event]
	scratch    scratch
}

var stores = sync.Pool{New: func() any { return new(store) }}

// Free lets a later walk use the memory of this graph, and of the other one of its walk. Neither, nor any of their events, may be used again.
func (g *Graph) Free() {
	g.store.nodeSlab.Release(slab.Mark{})
	g.store.eventSlab.Release(slab.Mark{})
	g.store.nodeLists.Release(slab.Mark{})
	g.store.eventLists.Release(slab.Mark{})
	stores.Put(g.store)
	g.store, g.root = nil, nil
}
