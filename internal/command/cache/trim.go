package cache

import (
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/command/atomicfile"
)

const (
	trimInterval = time.Hour
	mostAge      = 7 * 24 * time.Hour
	mostBytes    = 1 << 30
	trimMark     = "reconcilelint-trimmed"
)

// Trim removes the entries that have not been used for a week, and the oldest beyond 1 GB.
// It does so once an hour, and touches no file that the cache did not write.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	mark := filepath.Join(c.dir, trimMark)
	if info, err := os.Stat(mark); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	if atomicfile.Publish(mark, nil) == nil {
		c.trimTo(mostBytes)
	}
}

func (c *Cache) trimTo(room int64) {
	listed, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && isOurs(entry.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= file.Size(); room < 0 || time.Since(file.ModTime()) > mostAge {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}

func isOurs(name string) bool {
	key, isEntry := strings.CutSuffix(name, entrySuffix)
	return isEntry && len(key) == hex.EncodedLen(len(Key{})) || strings.HasPrefix(name, atomicfile.TempPrefix)
}
