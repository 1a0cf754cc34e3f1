package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// unwrapped returns the client that a library's wrappers send their requests through. It may be nil.
func unwrapped(client *flow.Object) *flow.Object {
	for client != nil && (framework.WrapsClient(callee(client)) || client.Made != nil && client.Made.Role == framework.SubresourceClient) {
		client = client.Made.Argument(0).Only()
	}
	return client
}

// isOfManager reports whether an object is a manager's cache, or the manager's own client.
func isOfManager(object *flow.Object, manager *flow.Value) bool {
	object = unwrapped(object)
	return object != nil && framework.IsManagerAccessor(callee(object)) && object.Made.Argument(0).Meets(manager)
}

// isGivenCacheOf reports whether the program makes a client itself, and has it read a kind from a manager's cache.
func (r *Reader) isGivenCacheOf(client *flow.Object, manager *flow.Value, kind framework.Kind) bool {
	if client = unwrapped(client); client == nil || client.Role() != framework.UncachedReader {
		return false
	}
	w, options := r.World, r.World.CacheOptions(client)
	mayBeDisabled := slices.ContainsFunc(w.Elements(w.Field(options, framework.DisableForField)).Objects(), func(example *flow.Object) bool {
		return example.API == nil || !framework.IsKnown(example.API.Kind) || example.API.Kind.Is(kind)
	})
	reader := w.Field(options, framework.CacheReaderField)
	return !mayBeDisabled && reader != nil && !options.Zero && !reader.Zero && isOfManager(reader.Only(), manager)
}

// skipsConsistency reports whether the options of a write may say that no later read is to wait for it.
func (r *Reader) skipsConsistency(write *flow.Effect) bool {
	options := r.World.Elements(write.Args[len(write.Args)-1])
	return options != nil && (slices.Contains(options.Consts, "true") || slices.ContainsFunc(options.Refs, func(option *flow.Object) bool {
		return option.Role() == framework.NoRole && !r.World.Field(flow.Ref(option), framework.SkipConsistencyField).IsZero()
	}))
}
