package load

import (
	"path"
	"path/filepath"
	"slices"
)

// passedOver is what a selection holds and the go command skips without a word.
type passedOver struct {
	// nestedModules holds folders.
	nestedModules []string
	// files lists the Go files of the main modules, whether or not they are in the build.
	files []string
}

func (s *selection) walk() (p passedOver) {
	for _, tree := range s.trees {
		found := survey(tree)
		p.nestedModules = append(p.nestedModules, slices.DeleteFunc(found.modules, func(dir string) bool { return slices.Contains(s.mainModules, dir) })...)
		p.files = append(p.files, found.files...)
	}
	slices.Sort(p.nestedModules)
	p.nestedModules = slices.Compact(p.nestedModules)
	return p
}

// leftOut finds, by import path, the files that were asked for and are not in the build. A pattern
// does not even match a package that has no others, so those are known from the walk.
func (s *selection) leftOut(all []listed, files []string) map[string][]string {
	leftOut, isListed, pathOf := map[string][]string{}, map[string]bool{}, map[string]string{}
	add := func(pkg, file string) {
		if !slices.Contains(leftOut[pkg], file) {
			leftOut[pkg] = append(leftOut[pkg], file)
		}
	}
	for i := range all {
		pkg := &all[i]
		if pkg.DepOnly || pkg.Module == nil {
			continue
		}
		isListed[pkg.ImportPath], pathOf[pkg.Dir] = true, pkg.ImportPath
		for _, name := range pkg.IgnoredGoFiles {
			if isSource(name) {
				add(pkg.ImportPath, filepath.Join(pkg.Dir, name))
			}
		}
	}
	for _, file := range files {
		dir := filepath.Dir(file)
		if _, isKnown := pathOf[dir]; !isKnown {
			pathOf[dir] = s.importPath(dir)
		}
		if pkg := pathOf[dir]; pkg != "" && !isListed[pkg] {
			add(pkg, file)
		}
	}
	return leftOut
}

// importPath returns "" for a folder that is not in a main module.
func (s *selection) importPath(dir string) string {
	module := moduleAround(dir)
	relative, err := filepath.Rel(module, dir)
	if err != nil || !slices.Contains(s.mainModules, module) {
		return ""
	}
	return path.Join(modulePath(module), filepath.ToSlash(relative))
}
