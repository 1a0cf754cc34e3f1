package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ReadSource is where a read gets its answer. A run cannot tell: the model sets it once the wiring is known.
type ReadSource uint8

const (
	// UnknownSource is that of a helper out of view that is given a client, and of any call that is no read.
	UnknownSource ReadSource = iota
	// APIServer reads can meet a transient failure.
	APIServer
	// SyncedCache reads cannot: the controller has waited for their informer.
	SyncedCache
	// UnsyncedCache reads may have to start an informer, which can fail.
	UnsyncedCache
)

// ReadsFromCache reports whether a client that a library made is a manager's, or was given a cache to read from.
func (w *World) ReadsFromCache(client *Object) bool {
	made := client.Made
	if made.Role == framework.UncachedReader {
		return slices.ContainsFunc(w.CacheOptions(client).Objects(), func(caching *Object) bool {
			return !caching.IsOpen() && !w.Field(Ref(caching), framework.ReaderField).IsZero()
		})
	}
	if made.Instr().Call != nil && framework.IsManagerAccessor(made.Instr().Call.Func) {
		return true
	}
	// A wrapper passes reads on to the client that it is given.
	return slices.ContainsFunc(made.Args, func(arg *Value) bool {
		inner := arg.Only()
		isClient := inner != nil && inner.Type != nil && client.Type != nil && inner.Type.Name == client.Type.Name
		return isClient && made.Op == framework.Pure && (inner.Made == nil || w.ReadsFromCache(inner))
	})
}

// ReadsLive reports whether a client was made to read some kinds from the API server: it has no cache,
// or its own options keep them all out. The client may be nil.
func (w *World) ReadsLive(client *Object, kinds ...framework.Kind) bool {
	if client == nil || client.Role() != framework.UncachedReader {
		return false
	}
	disabled := w.Elements(w.Field(w.CacheOptions(client), framework.DisableForField)).Objects()
	mayBeCached := func(kind framework.Kind) bool {
		return !slices.ContainsFunc(disabled, func(example *Object) bool { return example.API != nil && example.API.Kind.Is(kind) })
	}
	return !w.ReadsFromCache(client) || len(kinds) > 0 && !slices.ContainsFunc(kinds, mayBeCached)
}

// CacheOptions returns what a client that the program makes itself is told about caching.
func (w *World) CacheOptions(client *Object) *Value {
	return w.Field(client.Made.Args[len(client.Made.Args)-1], framework.CacheField)
}
