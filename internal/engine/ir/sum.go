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
	guard   sync.Mutex
	funcs   map[string]Sum
	hasher  *coder
}

// NewSums prepares the hashes of a program to which nothing more is added.
func NewSums(program *Program) *Sums {
	return &Sums{program: program, funcs: map[string]Sum{}, hasher: newHasher()}
}

// Funcs hashes the named functions, or their being out of view. It does not change when they move as a whole.
func (s *Sums) Funcs(ids []string) Sum {
	s.guard.Lock()
	defer s.guard.Unlock()
	all := sha256.New()
	for _, id := range ids {
		sum, known := s.funcs[id]
		if fn := s.program.funcs[id]; !known && fn != nil {
			s.hasher.data = s.hasher.data[:0]
			s.hasher.function(fn)
			sum = sha256.Sum256(s.hasher.data)
			s.funcs[id] = sum
		}
		all.Write(sum[:])
	}
	return Sum(all.Sum(nil))
}

// Declarations hashes all but the functions: the types, the hints and the packages in view.
func (s *Sums) Declarations() Sum {
	p, c := s.program, newHasher()
	for _, name := range slices.Sorted(maps.Keys(p.decls)) {
		c.decl(p.decls[name])
	}
	return sha256.Sum256(fmt.Append(c.data, p.hints, p.hops))
}

// SumOfBodies hashes what the functions do, however they are laid out and whatever their callees weigh.
func SumOfBodies(funcs []*Func) Sum {
	c := newHasher()
	c.bodiesOnly = true
	for _, fn := range slices.SortedFunc(slices.Values(funcs), byID) {
		c.function(fn)
	}
	return sha256.Sum256(c.data)
}

func byID(a, b *Func) int { return strings.Compare(a.ID, b.ID) }

// newHasher returns a coder that writes each function so that it stands alone, with lines counted from its first.
func newHasher() *coder { return &coder{typeSums: map[*Type]Sum{}} }

func (c *coder) isHashing() bool { return c.typeSums != nil }

func (c *coder) hashType(t *Type) {
	sum, known := c.typeSums[t]
	if !known {
		sum = sha256.Sum256([]byte(t.key()))
		c.typeSums[t] = sum
	}
	c.data = append(c.data, sum[:12]...)
}
