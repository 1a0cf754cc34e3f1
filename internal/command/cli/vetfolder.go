package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
)

// vetFolder is a note of the folder in which the user ran go vet.
//
// The go command starts its tool for a dependency in that dependency's folder, and tells it nothing
// of the user's module. Yet that is where the settings say which dependencies to follow. It does ask
// for the tool's version in the user's folder first, so that call leaves a note for the others,
// under the process that they have for a common parent.
type vetFolder struct {
	store *cache.Cache
	key   cache.Key
}

func openVetFolder() vetFolder {
	store := cache.FromEnvironment()
	if store == nil {
		store = cache.Open(filepath.Join(os.TempDir(), fmt.Sprintf("reconcilelint-vet-%d", os.Getuid())))
	}
	// Containers can share a cache, and process numbers too.
	host, _ := os.Hostname()
	return vetFolder{store, sha256.Sum256(fmt.Appendf(nil, "go vet %s %d", host, os.Getppid()))}
}

func (v vetFolder) read() (dir string, ok bool) {
	note, ok := v.store.Get(v.key)
	return string(note), ok
}

// write reports whether the note could be left.
func (v vetFolder) write(dir string) bool {
	v.store.Put(v.key, []byte(dir))
	noted, _ := v.read()
	return noted == dir
}

// noteVetFolder leaves the note where there are settings, or where an earlier process of the same number left one.
func noteVetFolder(settings *config.Config) error {
	note := openVetFolder()
	if _, isLeftOver := note.read(); settings.File == "" && !isLeftOver {
		return nil
	}
	if !note.write(settings.Dir) && len(settings.Follow) > 0 {
		return errors.New("under go vet, follow needs a cache folder that can be written; name one in RECONCILELINT_CACHE")
	}
	return nil
}
