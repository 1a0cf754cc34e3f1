package ir

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Sum is a hash of code.
type Sum [sha256.Size]byte

// Sums hashes the parts of a program, each once. Several goroutines may use it.
type Sums struct {
	program *Program
	files   map[string]func() Sum
}

// NewSums prepares the hashes of a program to which nothing more is added.
func NewSums(program *Program) *Sums {
	byFile := map[string][]*Func{}
	for _, fn := range program.funcs {
		byFile[fn.At.File] = append(byFile[fn.At.File], fn)
	}
	s := &Sums{program: program, files: map[string]func() Sum{}}
	for file, funcs := range byFile {
		s.files[file] = sync.OnceValue(func() Sum { return sumOf(newWriter(), funcs) })
	}
	return s
}

// File hashes the functions in view that a file holds, with their positions.
func (s *Sums) File(name string) Sum {
	if sum := s.files[name]; sum != nil {
		return sum()
	}
	return Sum{}
}

// Has reports whether a function is in view.
func (s *Sums) Has(id string) bool { return s.program.funcs[id] != nil }

// Declarations hashes all but the functions: the types, the hints and the packages in view.
func (s *Sums) Declarations() Sum {
	p, c := s.program, newWriter()
	for _, name := range slices.Sorted(maps.Keys(p.decls)) {
		c.decl(p.decls[name])
	}
	return sha256.Sum256(fmt.Append(c.data, p.hints, p.hops))
}

// SumOfBodies hashes what the functions do, wherever they stand and whatever their callees weigh.
func SumOfBodies(funcs []*Func) Sum {
	c := newWriter()
	c.bodiesOnly = true
	return sumOf(c, funcs)
}

func sumOf(c *coder, funcs []*Func) Sum {
	for _, fn := range slices.SortedFunc(slices.Values(funcs), byID) {
		c.function(fn)
	}
	return sha256.Sum256(c.data)
}

func byID(a, b *Func) int { return strings.Compare(a.ID, b.ID) }
