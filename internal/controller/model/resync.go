package model

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// PathResync is the resync period of the controllers whose reconcile function lies in some files.
type PathResync struct {
	Paths  source.Globs
	Period time.Duration
}

// PathResyncs is a list in which the later outweighs the earlier.
type PathResyncs []PathResync

func (r *PathResyncs) String() string {
	if len(*r) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(*r)
	return string(encoded)
}

// Set replaces the list.
func (r *PathResyncs) Set(encoded string) error {
	if *r = nil; encoded == "" {
		return nil
	}
	return json.Unmarshal([]byte(encoded), r)
}

// resyncSettings is the user's word for the resync periods that the code does not show.
type resyncSettings struct {
	usual  time.Duration
	byPath PathResyncs
}

// ResyncOf returns the user's word for the resync period of the reconcile function in a file, or zero.
func (p *Code) ResyncOf(file string) time.Duration {
	for _, override := range slices.Backward(p.resync.byPath) {
		if override.Paths.Match(file) {
			return override.Period
		}
	}
	return p.resync.usual
}
