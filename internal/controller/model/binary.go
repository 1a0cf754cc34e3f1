package model

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/binaries"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// link hands on what a binary has to know of the package, and surveys the binary if this is its main package.
func (p *Package) link(pass *analysis.Pass, fact *Fact) {
	var declared []binaries.Declared
	for _, imported := range DirectImports(pass) {
		var fact Fact
		if pass.ImportPackageFact(imported, &fact) {
			declared = append(declared, fact.Declared...)
		}
	}
	fact.Declared = binaries.Link(pass, p.Unit, declared)
	if pass.Pkg.Name() == "main" {
		p.Binary = binaries.Describe(p.Unit, p.Program.Fork(), fact.Declared)
		fact.Binary = p.Binary
	}
}

// Binaries lists those among the given packages.
func Binaries(facts []*Fact) (all []digest.Binary) {
	for _, fact := range facts {
		if fact.Binary != nil {
			all = append(all, *fact.Binary)
		}
	}
	return all
}

// grantsByPackage gathers the markers of the given packages and of their imports.
func grantsByPackage(facts []*Fact) map[string]digest.Grants {
	grants := map[string]digest.Grants{}
	for _, fact := range facts {
		for _, declared := range fact.Declared {
			grants[declared.Package] = declared.Grants
		}
	}
	return grants
}

// moduleGrants lists all the markers, and those of the packages that none of the binaries links.
func moduleGrants(facts []*Fact, linking []digest.Binary) (all, unlinked digest.Grants) {
	grants := grantsByPackage(facts)
	for _, path := range slices.Sorted(maps.Keys(grants)) {
		all = append(all, grants[path]...)
		if !slices.ContainsFunc(linking, func(binary digest.Binary) bool { return slices.Contains(binary.Linked, path) }) {
			unlinked = append(unlinked, grants[path]...)
		}
	}
	return all, unlinked
}
