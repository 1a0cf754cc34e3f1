package wiring

import (
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// defaultSyncPeriod is a manager's when its options set none.
const defaultSyncPeriod = 10 * time.Hour

// Managers describes the managers that the package's set-up code makes.
func (s *Setup) Managers() []digest.Manager {
	var managers []digest.Manager
	for _, call := range s.Effects {
		if call.Role == framework.NewManager {
			managers = append(managers, s.readManager(call))
		}
	}
	return managers
}

func (s *Setup) readManager(call *flow.Effect) digest.Manager {
	w, options := s.World, call.Args[len(call.Args)-1]
	m := digest.Manager{At: call.Position(), Resync: digest.Interval{Every: defaultSyncPeriod, Basis: digest.Constant, At: call.Position()}}

	// The period moved into the cache's options in controller-runtime 0.15.
	periods := w.Field(w.Nested(options, framework.CacheField), framework.SyncPeriodField)
	if len(periods.Objects()) == 0 {
		periods = w.Field(options, framework.SyncPeriodField)
	}
	var set *flow.Value
	for _, pointer := range periods.Objects() {
		// Options that a library may have filled in are taken to leave the period alone.
		if pointer.Field != "" || pointer.Parent == nil {
			set = flow.Join(set, w.Pointee(flow.Ref(pointer)))
		}
	}
	if set != nil {
		interval := IntervalOf(set, call.Position())
		// A pointer that stays nil unless the user gives a period leaves the manager's own as the default.
		if interval.Basis == digest.RunTime && periods.Zero {
			interval.Every, interval.Basis = defaultSyncPeriod, digest.Default
		}
		m.Resync = interval
	}

	caching := w.Field(w.Nested(options, framework.ClientField), framework.CacheField)
	for _, object := range w.Elements(flow.Join(w.Field(caching, framework.DisableForField), w.Field(options, framework.OldDisableForField))).Objects() {
		if object.API != nil && framework.IsKnown(object.API.Kind) {
			m.Uncached = append(m.Uncached, object.API.Kind)
		}
	}
	consistent := w.Pointee(w.Field(caching, framework.ReadYourWritesField))
	m.ReadsOwnWrites = consistent != nil && len(consistent.Consts) > 0 && !consistent.IsZero()
	return m
}
