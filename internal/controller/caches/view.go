package caches

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// View is the caches and the controllers that some packages know of.
type View struct {
	Managers  []digest.Manager
	Informers []digest.Informer
	// LinkedWith holds, by controller ID, the managers that some package sees together with the controller.
	LinkedWith map[string][]digest.Manager
	// Together holds, for each package, the IDs of the controllers that it and its imports have.
	Together [][]string
	Binaries []digest.Binary
	// Grants holds all the RBAC markers, and UnlinkedGrants those of the packages that no binary links.
	Grants, UnlinkedGrants digest.Grants
	// Manifests is nil but in the command.
	Manifests digest.Manifests
	// Packages counts the packages of a view of the whole module.
	Packages int
	Caches   []digest.Cache
	// Controllers is sorted by ID.
	Controllers []digest.Controller
}

// Watch is a watch with its controller.
type Watch struct {
	*digest.Watch
	Controller *digest.Controller
	// Place is the call that leads to it in the package that saw its cache.
	Place digest.Place
}

// IsOwns reports whether the watch follows owner references.
func (w Watch) IsOwns() bool { return w.Role == string(wiring.Owned) }

// Read is a read with its controller.
type Read struct {
	digest.Read
	Controller *digest.Controller
}

func (v View) controller(id string) *digest.Controller {
	i, found := sort.Find(len(v.Controllers), func(i int) int { return cmp.Compare(id, v.Controllers[i].ID) })
	if !found {
		return new(digest.Controller)
	}
	return &v.Controllers[i]
}

// Subject names a controller in a message that may stand in another package.
func Subject(c *digest.Controller) string {
	receiver, _, isMethod := strings.Cut(c.Reconcile, ".")
	switch {
	case c.Framework == framework.PolicyMachinery.String():
		return "a task"
	case !isMethod:
		return c.Reconcile
	case strings.EqualFold(receiver, "reconciler") || strings.EqualFold(receiver, "controller"):
		return path.Base(c.Package) + "." + receiver
	}
	return receiver
}

// WatchesOf lists a controller's watches on known kinds.
func WatchesOf(c *digest.Controller) (watches []Watch) {
	for i := range c.Watches {
		if watch := &c.Watches[i]; framework.IsKnown(watch.Kind) {
			watches = append(watches, Watch{watch, c, watch.Interest.Place})
		}
	}
	return watches
}

// Watches lists the watches that a cache serves.
func (v View) Watches(cache *digest.Cache) []Watch { return v.watchesAt(cache.Watches) }

func (v View) watchesAt(uses []digest.Use) (watches []Watch) {
	for _, use := range uses {
		c := v.controller(use.Controller)
		if watch := watchAt(c, use.At, use.Kind); watch != nil {
			watches = append(watches, Watch{watch, c, cmp.Or(use.Place, watch.Interest.Place)})
		}
	}
	return watches
}

// Reads lists the reads that certainly go through a cache.
func (v View) Reads(cache *digest.Cache) (reads []Read) {
	for _, use := range cache.Reads {
		c := v.controller(use.Controller)
		if i := slices.IndexFunc(c.Reads, func(read digest.Read) bool { return read.At == use.At && read.Kind == use.Kind }); i >= 0 {
			reads = append(reads, Read{c.Reads[i], c})
		}
	}
	return reads
}

// writeRequests lists the writes that start an informer of a cache.
func (v View) writeRequests(cache *digest.Cache) (requests []Read) {
	for _, use := range cache.WriteRequests {
		c := v.controller(use.Controller)
		if i := slices.IndexFunc(c.WriteRequests, func(write digest.Read) bool { return write.At == use.At && write.Kind == use.Kind }); i >= 0 {
			requests = append(requests, Read{c.WriteRequests[i], c})
		}
	}
	return requests
}

// Writes lists what a controller creates or labels of a kind. The tasks of a policy-machinery
// controller may lie in any package.
func (v View) Writes(c *digest.Controller, kind framework.Kind) (writes []digest.Write) {
	writers := []digest.Controller{*c}
	if c.Framework == framework.PolicyMachinery.String() {
		writers = v.Controllers
	}
	for i := range writers {
		for _, write := range writers[i].Writes {
			if writers[i].Framework == c.Framework && write.Kind.Is(kind) {
				writes = append(writes, write)
			}
		}
	}
	return writes
}

// ShowSelectors returns the controllers with what narrows the cache of each watch filled in.
func (v View) ShowSelectors() []digest.Controller {
	v.Controllers = slices.Clone(v.Controllers)
	for i := range v.Controllers {
		v.Controllers[i].Watches = slices.Clone(v.Controllers[i].Watches)
	}
	texts := map[*digest.Watch][]string{}
	for i := range v.Caches {
		for _, watch := range v.Watches(&v.Caches[i]) {
			if text := Describe(v.Caches[i].ScopeOf(watch.Kind)); text != "" && !slices.Contains(texts[watch.Watch], text) {
				texts[watch.Watch] = append(texts[watch.Watch], text)
				watch.Selector = strings.Join(texts[watch.Watch], " or ")
			}
		}
	}
	return v.Controllers
}
