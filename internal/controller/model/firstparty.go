package model

import (
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// IsFirstParty reports whether the package belongs to the main module, the workspace or a
// locally replaced module. It goes by version and path, because go vet sets neither
// Module.Main nor Module.Replace.
func IsFirstParty(pass *analysis.Pass) bool {
	if pass.Module == nil || pass.Module.Path == "" || len(pass.Files) == 0 {
		return false
	}
	file := pass.Fset.Position(pass.Files[0].Package).Filename
	return IsFirstPartyFile(pass.Module.Version, file)
}

// IsFirstPartyFile decides IsFirstParty from a module's version and one of its files.
func IsFirstPartyFile(moduleVersion, file string) bool {
	if moduleVersion == "" {
		return true
	}
	return !isInModuleCache(file) && !strings.Contains(filepath.ToSlash(file), "/vendor/")
}

// isInModuleCache goes by the names of its folders, which are all path@version.
func isInModuleCache(path string) bool { return strings.Contains(path, "@v") }
