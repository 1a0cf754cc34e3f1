package driver

import (
	"bytes"
	"context"
	"crypto/sha256"
	"os"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
)

// readBuffers saves allocating the source of each file that is only hashed or outlined.
var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (r *run) hashFiles(ctx context.Context, u *unit) {
	needsCgo := u.isAnalysed && u.UsesCgo && u.Error == ""
	if !needsCgo && (u.Release != "" || !u.FirstParty && r.Cache == nil) {
		return
	}
	u.sums = make(map[string]cache.Key, len(u.Files))
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	for _, name := range u.Files {
		if u.failure = r.readInto(buffer, name); u.failure != nil {
			return
		}
		u.sums[name] = sha256.Sum256(buffer.Bytes())
	}
	if needsCgo {
		u.cgoOutput, u.failure = r.runCgo(ctx, u)
	}
}

// runCgo is the one step that needs a C compiler. Without it the C names in function bodies
// would have no types.
func (r *run) runCgo(ctx context.Context, u *unit) ([]typecheck.File, error) {
	names, err := r.graph.Request.CgoOutput(ctx, u.Package)
	if err != nil {
		return nil, err
	}
	var files []typecheck.File
	for _, name := range names {
		content, err := r.graph.Request.Overlay.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, typecheck.AsWritten(typecheck.File{Name: name, Content: content}))
	}
	return files, nil
}

// read fills buffer with one of a unit's files, and notices if it is not the one that was hashed.
func (r *run) read(u *unit, name string, buffer *bytes.Buffer) error {
	err := r.readInto(buffer, name)
	if sum, hashed := u.sums[name]; hashed && (err != nil || sum != sha256.Sum256(buffer.Bytes())) {
		r.unsteady.Store(true)
	}
	return err
}

func (r *run) readInto(buffer *bytes.Buffer, name string) error {
	buffer.Reset()
	if content, ok := r.graph.Request.Overlay[name]; ok {
		buffer.Write(content)
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		buffer.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = buffer.ReadFrom(file)
	return err
}
