package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"sync"
)

// Key is a hash of everything that an entry was computed from.
type Key = [sha256.Size]byte

// BuildID hashes the running executable, so that no other build's results are taken for ours.
var BuildID = sync.OnceValues(func() (Key, error) {
	name, err := os.Executable()
	if err != nil {
		return Key{}, fmt.Errorf("finding the executable: %w", err)
	}
	file, err := os.Open(name)
	if err != nil {
		return Key{}, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return Key(hash.Sum(nil)), err
})
