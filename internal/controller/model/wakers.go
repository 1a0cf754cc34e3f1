package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
)

// Wakers lists the pass's controller and the workers that add keys to its queue, directly or
// through others. It returns nil unless their watches on known kinds are all that can wake it.
func (p *Reconcile) Wakers() []*wiring.Controller {
	wakers := []*wiring.Controller{p.Controller}
	for i := 0; i < len(wakers); i++ {
		c := wakers[i]
		if len(c.Gaps) > 0 || c.Periodic || c.Framework.Polls() || len(c.Watches) == 0 {
			return nil
		}
		for _, watch := range c.Watches {
			if watch.Role != wiring.Other {
				continue
			}
			at := slices.IndexFunc(p.pkg.Reconciles, func(other *Reconcile) bool {
				_, inside := watch.In(other.Run.Root)
				return inside && other.Controller != c && other.Queue != nil && (other == p || len(other.Run.Timers) == 0)
			})
			if at < 0 {
				return nil
			}
			if feeder := p.pkg.Reconciles[at].Controller; !slices.Contains(wakers, feeder) {
				wakers = append(wakers, feeder)
			}
		}
	}
	return wakers
}
