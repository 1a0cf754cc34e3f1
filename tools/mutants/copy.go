package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/reconcilelint/reconcilelint/tools/internal/trees"
)

// copiesFolder keeps the copies apart from the corpus's exports, which others may be reading.
const copiesFolder = "mutants"

// workingCopy is an export that one run at a time may change. Its path stays the same, so the linter's cache serves every run.
type workingCopy struct {
	root, dir string
	unlock    func()
}

// undo is the original of a changed file. It is on disk for as long as the change is, so it outlives a killed run.
type undo struct {
	File    string `json:"file"`
	Content []byte `json:"content"`
}

func openCopy(ctx context.Context, clones, work string, t trees.Tree) (*workingCopy, error) {
	work = filepath.Join(work, copiesFolder)
	if err := os.MkdirAll(work, 0o777); err != nil {
		return nil, err
	}
	root, err := trees.Export(ctx, clones, work, t)
	if err != nil {
		return nil, err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return nil, err
	}
	c := &workingCopy{root: root, dir: filepath.Join(root, t.Module)}
	locked := make(chan error, 1)
	go func() {
		var err error
		c.unlock, err = lockedfile.MutexAt(root + ".lock").Lock()
		locked <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-locked:
		if err != nil {
			return nil, err
		}
	}
	if err := c.restore(); err != nil {
		c.unlock()
		return nil, err
	}
	return c, nil
}

func (c *workingCopy) undoFile() string { return c.root + ".undo" }

// change replaces a file, named from the module's folder, until restore is called.
func (c *workingCopy) change(file string, content []byte) error {
	name := filepath.Join(c.dir, file)
	original, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	fromRoot, err := filepath.Rel(c.root, name)
	if err != nil {
		return err
	}
	data, err := json.Marshal(undo{fromRoot, original})
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.undoFile()+".new", data, 0o666); err != nil {
		return err
	}
	if err := os.Rename(c.undoFile()+".new", c.undoFile()); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o666)
}

// restore takes back the last change, be it of this run or of an earlier one.
func (c *workingCopy) restore() error {
	data, err := os.ReadFile(c.undoFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var u undo
	if err := json.Unmarshal(data, &u); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(c.root, u.File), u.Content, 0o666); err != nil {
		return err
	}
	return os.Remove(c.undoFile())
}
