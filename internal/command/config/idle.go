package config

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// IdleGlobs warns of each glob that matches neither one of the known files nor any below a folder.
func (c *Config) IdleGlobs(known []string, folder string) (warnings []outcome.Warning) {
	var all []string
	check := func(setting, key, glob string) {
		matches := c.globs(glob).Match
		if slices.ContainsFunc(known, matches) {
			return
		}
		if all == nil {
			all = filesBelow(folder)
		}
		if slices.ContainsFunc(all, matches) {
			return
		}
		message := fmt.Sprintf("%s: %q matches no file", setting, glob)
		if nearest, _ := spelling.Nearest(plainPart(glob), c.namesLike(glob, all)); nearest != "" {
			message += fmt.Sprintf("; the nearest name is %q", nearest)
		}
		warnings = append(warnings, outcome.Warning{At: c.placeUnder(key, glob), Message: message})
	}
	for _, glob := range c.Exclude {
		check("exclude", "exclude", glob)
	}
	for _, o := range c.Overrides {
		for _, glob := range o.Paths {
			check("overrides", "paths", glob)
		}
	}
	return warnings
}

func filesBelow(folder string) (files []string) {
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		files = append(files, name)
		return nil
	})
	return files
}

func plainPart(glob string) string {
	return strings.TrimSuffix(strings.TrimPrefix(normalGlob(glob), "**/"), "/**")
}

// namesLike lists the Go files and their folders, spelled as that glob would spell them.
func (c *Config) namesLike(glob string, files []string) (names []string) {
	for _, file := range files {
		relative, err := filepath.Rel(c.Dir, file)
		if err != nil || !strings.HasSuffix(file, ".go") || strings.Contains("/"+filepath.ToSlash(relative), "/vendor/") {
			continue
		}
		for name := filepath.ToSlash(relative); name != "."; name = path.Dir(name) {
			if strings.Contains(plainPart(glob), "/") {
				names = append(names, name)
			} else {
				names = append(names, path.Base(name))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
