package flow

import (
	"slices"
	"strconv"
	"time"
)

// Durations returns, shortest first, the constants that a duration may be, and whether it can be no other.
func (v *Value) Durations() (durations []time.Duration, complete bool) {
	if v == nil {
		return nil, false
	}
	if v.Zero {
		durations = append(durations, 0)
	}
	for _, text := range v.Consts {
		if nanoseconds, err := strconv.ParseInt(text, 10, 64); err == nil {
			durations = append(durations, time.Duration(nanoseconds))
		}
	}
	slices.Sort(durations)
	return slices.Compact(durations), !v.Open
}
