package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// HiddenRead is a Get of an object that others name, through a cache that holds only objects with some label.
type HiddenRead struct {
	Gate     Gate
	Read     Read
	Required digest.Requirement
}

// Repeats reports whether other is about the same cache and kind.
func (h HiddenRead) Repeats(other HiddenRead) bool {
	return h.Gate.Cache.At == other.Gate.Cache.At && h.Read.Kind.Is(other.Read.Kind)
}

// HiddenReads lists one for each manager and kind. The label must be one that a controller puts on objects of its own making.
func (v View) HiddenReads() (hidden []HiddenRead) {
	for i := range v.Caches {
		cache := &v.Caches[i]
		for _, use := range cache.OthersReads {
			gate := gateOf(cache, use.Kind)
			read, _ := v.OthersRead(cache, use.Kind)
			required, isRequired := gate.requiredLabel()
			isCached := slices.ContainsFunc(cache.Reads, func(other digest.Use) bool { return other.Controller == read.Controller.ID && other.Kind.Is(use.Kind) })
			if cache.Type != digest.ManagerCache || !isRequired || !isCached || read.OfOthers != framework.Yes || read.Verb != "Get" || readsLive(read.Controller, use.Kind) {
				continue
			}
			if found := (HiddenRead{gate, read, required}); v.labelsOwnObjects(required.Key) && !slices.ContainsFunc(hidden, found.Repeats) {
				hidden = append(hidden, found)
			}
		}
	}
	return hidden
}

// requiredLabel returns a requirement that certainly applies, and that an object with no labels fails.
func (g Gate) requiredLabel() (digest.Requirement, bool) {
	failed, rejects := g.rejects(digest.Write{Creates: true, Namespaced: framework.Yes, Labels: digest.Labels{Complete: true}})
	return failed, rejects == framework.Yes
}

func (v View) labelsOwnObjects(key string) bool {
	return slices.ContainsFunc(v.Controllers, func(c digest.Controller) bool {
		return slices.ContainsFunc(c.Writes, func(write digest.Write) bool {
			_, sets := Find(write.Labels, key)
			return write.Creates && sets
		})
	})
}
