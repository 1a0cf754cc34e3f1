package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestEveryDamageIsAMiss(t *testing.T) {
	key, sealed := Key{1}, seal(Key{1}, []byte("some result"))
	for i := range sealed {
		flipped := bytes.Clone(sealed)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{flipped, sealed[:i], make([]byte, i)} {
			if data, ok := unseal(key, damaged); ok {
				t.Errorf("%q was read as %q", damaged, data)
			}
		}
	}
	if _, ok := unseal(Key{2}, sealed); ok {
		t.Error("an entry was read under another key")
	}
}

func FuzzUnseal(f *testing.F) {
	f.Add([]byte{})
	f.Add(seal(Key{1}, []byte("some result")))
	f.Fuzz(func(t *testing.T, content []byte) {
		if data, ok := unseal(Key{1}, content); ok && !bytes.Equal(seal(Key{1}, data), content) {
			t.Errorf("accepted %q, which Put cannot have written", content)
		}
		if data, ok := unseal(Key{1}, seal(Key{1}, content)); !ok || !bytes.Equal(data, content) {
			t.Errorf("%q came back as %q", content, data)
		}
	})
}

func TestSharedFolderShowsWholeEntriesOnly(t *testing.T) {
	dir, data := t.TempDir(), bytes.Repeat([]byte("x"), 1<<18)
	Open(dir).Put(Key{1}, data)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 10 {
				Open(dir).Put(Key{1}, data)
				if got, _ := Open(dir).Get(Key{1}); !bytes.Equal(got, data) {
					t.Errorf("read %d bytes of %d", len(got), len(data))
				}
			}
		})
	}
	runs.Wait()
}

func TestUnusableFolderKeepsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("RECONCILELINT_CACHE", "off")
	for _, c := range []*Cache{Open(filepath.Join(file, "below")), FromEnvironment()} {
		c.Put(Key{1}, []byte("x"))
		c.Trim()
		if _, ok := c.Get(Key{1}); ok {
			t.Errorf("%v kept an entry", c)
		}
	}
}

func TestTrim(t *testing.T) {
	c := Open(t.TempDir())
	old, reused, recent, strangers := Key{1}, Key{2}, Key{3}, filepath.Join(c.dir, "notes.txt")
	for _, key := range []Key{old, reused, recent} {
		c.Put(key, make([]byte, 96))
	}
	if err := os.WriteFile(strangers, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for name, age := range map[string]time.Duration{c.path(old): 2 * mostAge, c.path(reused): 2 * mostAge, strangers: 2 * mostAge, c.path(recent): time.Minute} {
		if err := os.Chtimes(name, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(kept map[string]bool) {
		t.Helper()
		for name, want := range kept {
			if _, err := os.Stat(name); (err == nil) != want {
				t.Errorf("%s: kept is %v, want %v", name, !want, want)
			}
		}
	}
	c.Get(reused)
	c.Trim()
	expect(map[string]bool{c.path(old): false, c.path(reused): true, c.path(recent): true, strangers: true})
	c.trimTo(150)
	expect(map[string]bool{c.path(reused): true, c.path(recent): false, strangers: true})
}
