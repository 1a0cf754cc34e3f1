package model

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
)

// isVendoredFolder reports whether a file is the vendored copy of a module that go.mod replaces with a folder, as a
// project's own API module often is. It reads the vendor folder's index, since go vet does not set Module.Replace.
func isVendoredFolder(module, file string) bool {
	root, _, isVendored := strings.Cut(filepath.ToSlash(file), "/vendor/"+module+"/")
	if !isVendored {
		return false
	}
	read, _ := folderModules.LoadOrStore(root, sync.OnceValue(func() map[string]bool { return readFolderModules(root) }))
	return read.(func() map[string]bool)()[module]
}

// folderModules reads the index of each module's vendor folder once.
var folderModules sync.Map

func readFolderModules(root string) map[string]bool {
	// The go command has already refused a vendor folder whose index cannot be read.
	index, _ := os.ReadFile(filepath.Join(root, "vendor", "modules.txt"))
	modules := map[string]bool{}
	for line := range strings.Lines(string(index)) {
		replaced, target, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if words := strings.Fields(replaced); len(words) > 1 && modfile.IsDirectoryPath(target) && !isInModuleCache(target) {
			modules[words[1]] = true
		}
	}
	return modules
}
