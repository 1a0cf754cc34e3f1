// Package cache keeps results between runs, under the hash of all that they were computed
// from. Whatever goes wrong with it only costs time, so nothing here returns an error.
package cache

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/command/atomicfile"
)

// Cache is a folder of entries that parallel runs can share. The nil Cache keeps nothing.
type Cache struct {
	dir string
}

// FromEnvironment opens the folder that RECONCILELINT_CACHE names, or one in the user's
// cache folder. It returns nil for "off".
func FromEnvironment() *Cache {
	dir := os.Getenv("RECONCILELINT_CACHE")
	if strings.EqualFold(dir, "off") {
		return nil
	}
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "reconcilelint")
	}
	return Open(dir)
}

// Open uses a folder, which is made at the first write.
func Open(dir string) *Cache { return &Cache{dir: dir} }

const entrySuffix = ".entry"

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+entrySuffix)
}

// Get returns the entry under key, unless it is missing or damaged.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	name := c.path(key)
	sealed, err := os.ReadFile(name)
	if err != nil {
		return nil, false
	}
	data, ok := unseal(key, sealed)
	if ok {
		markUsed(name)
	}
	return data, ok
}

// Put stores an entry.
func (c *Cache) Put(key Key, data []byte) {
	if c != nil && os.MkdirAll(c.dir, 0o777) == nil {
		_ = atomicfile.Publish(c.path(key), seal(key, data))
	}
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the key too, so that an entry under another's name is not believed.
func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.Checksum(key[:], castagnoli), castagnoli, data)
}

func seal(key Key, data []byte) []byte {
	return binary.BigEndian.AppendUint32(data[:len(data):len(data)], checksum(key, data))
}

func unseal(key Key, sealed []byte) ([]byte, bool) {
	end := len(sealed) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(sealed[end:]) != checksum(key, sealed[:end]) {
		return nil, false
	}
	return sealed[:end], true
}

// markUsed keeps an entry from being trimmed, with at most one write an hour.
func markUsed(name string) {
	if info, err := os.Stat(name); err == nil && time.Since(info.ModTime()) > time.Hour {
		_ = os.Chtimes(name, time.Now(), time.Now())
	}
}
