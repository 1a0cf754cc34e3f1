package cli

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// reviewSettings leaves in a run one warning for each setting that has no effect in any part that reads it.
func (l *linting) reviewSettings(run *outcome.Run) {
	warnings := slices.DeleteFunc(slices.Clone(run.Warnings), func(w outcome.Warning) bool { return w.Setting != "" })
	var files []string
	for _, source := range run.Sources {
		files = append(files, source.Files...)
	}
	for i, p := range l.parts {
		sharesFile := func(other *part) bool { return other.settings.File == p.settings.File }
		if slices.IndexFunc(l.parts, sharesFile) < i {
			continue
		}
		readers := slices.DeleteFunc(slices.Clone(l.parts), func(other *part) bool { return !sharesFile(other) })
		warnings = append(warnings, p.settings.IdleGlobs(files, l.folderOfGlobs(p.settings))...)
		for _, warning := range idleInAll(readers) {
			if spelling.IsSlip(warning.Distance) || !l.servesOtherModules(p.settings) {
				warning.At = p.settings.PlaceOf(warning.Setting)
				warnings = append(warnings, warning)
			}
		}
	}
	run.Warnings = warnings
}

// idleInAll keeps, of each part's warning about a setting, the one with the nearest name.
func idleInAll(parts []*part) (idle []outcome.Warning) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return len(p.found.Linted)+len(p.found.Problems) == 0 })
	var settings []string
	said := map[string][]outcome.Warning{}
	for _, p := range parts {
		for _, w := range p.found.Warnings {
			if said[w.Setting] = append(said[w.Setting], w); w.Setting != "" && len(said[w.Setting]) == len(parts) {
				settings = append(settings, w.Setting)
			}
		}
	}
	for _, setting := range settings {
		idle = append(idle, slices.MinFunc(said[setting], func(a, b outcome.Warning) int { return cmp.Compare(a.Distance, b.Distance) }))
	}
	return idle
}

// servesOtherModules reports whether the settings lie above the run, and beside modules that it leaves alone.
func (l *linting) servesOtherModules(settings *config.Config) bool {
	if settings.Dir == l.request.Dir || !load.Within(settings.Dir, l.request.Dir) {
		return false
	}
	return len(load.ModulePathsBelow(settings.Dir)) > len(load.ModulePathsBelow(l.request.Dir))
}

// folderOfGlobs is where the files that the settings speak of must lie.
func (l *linting) folderOfGlobs(settings *config.Config) string {
	if l.flags.configFile == "" {
		return settings.Dir
	}
	root, _ := config.RepositoryRoot(l.request.Dir)
	return root
}
