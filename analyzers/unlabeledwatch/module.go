package unlabeledwatch

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// checkModule reports at the watches of a module that leaves it to others to build the manager.
func checkModule(module caches.View, strict bool) (findings []report.Finding) {
	s := search{module, strict}
	if slices.ContainsFunc(s.Caches, func(cache digest.Cache) bool { return cache.Type == digest.ManagerCache }) {
		return nil
	}
	var watches []caches.Watch
	for i := range s.Controllers {
		if c := &s.Controllers[i]; c.Framework == framework.ControllerRuntime.String() {
			watches = append(watches, slices.DeleteFunc(caches.WatchesOf(c), func(w caches.Watch) bool { return w.Interest.OtherCache })...)
		}
	}
	for _, watch := range watches {
		owning := s.owning(watches, watch.Kind)
		if len(owning) == 0 || owning[0].Watch != watch.Watch || s.leavesToWatches(owning) {
			continue
		}
		name := watch.Kind.Name()
		finding := report.Finding{At: watch.Place.At, Message: fmt.Sprintf(
			"%s owns %s and this module builds no manager, so by default every %s in the cluster is cached; give %s a label selector in the manager's Cache.ByObject, and %s",
			caches.Subject(watch.Controller), framework.Kind(name).Plural(), name, name, caution)}
		for _, watch := range owning {
			s.explain(&finding, watch)
		}
		findings = append(findings, finding)
	}
	return findings
}
