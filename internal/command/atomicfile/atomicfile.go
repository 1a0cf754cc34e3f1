// Package atomicfile replaces files so that no reader, and no crash, sees half of one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written.
const TempPrefix = ".reconcilelint-tmp-"

var errReadOnly = errors.New("the file is read-only")

// CheckWritable goes by the mode first, since root may write to anything.
func CheckWritable(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o222 == 0 {
		return errReadOnly
	}
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return errReadOnly
	} else if err != nil {
		return err
	}
	return file.Close()
}

// Replace writes a user's file to the disk. It keeps the mode of an existing file, and its owner
// where that is allowed. It writes through a symbolic link.
func Replace(name string, content []byte) error { return replace(name, content, false) }

// Amend is Replace for a file that must be writable, and must keep its owner.
func Amend(name string, content []byte) error {
	if err := CheckWritable(name); err != nil {
		return err
	}
	return replace(name, content, true)
}

func replace(name string, content []byte, needsOwner bool) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return fmt.Errorf("writing %s: not a regular file", name)
	}
	return write(name, content, func(file *os.File) error {
		if exists {
			if err := keepOwner(file, old); err != nil && needsOwner {
				return errors.New("it would lose its owner")
			}
			if err := file.Chmod(old.Mode()); err != nil {
				return err
			}
		}
		return file.Sync()
	})
}

// Publish writes a file that can be made again, so it does not wait for the disk.
func Publish(name string, content []byte) error {
	return write(name, content, func(*os.File) error { return nil })
}

func write(name string, content []byte, finish func(*os.File) error) error {
	temp := filepath.Join(filepath.Dir(name), TempPrefix+rand.Text())
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return writeError(name, err)
	}
	if _, err = file.Write(content); err == nil {
		err = finish(file)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temp, name)
	}
	if err != nil {
		_ = os.Remove(temp)
		return writeError(name, err)
	}
	return nil
}

// writeError names the user's file in place of the temporary one.
func writeError(name string, err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("writing %s: %w", name, err)
}
