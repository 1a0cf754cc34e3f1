package ir

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged is returned for bytes that no unit encodes to.
var ErrDamaged = errors.New("damaged summary")

// GobEncode writes each string and each type once, which gob by itself would repeat for every use.
func (u *Unit) GobEncode() ([]byte, error) {
	c := &coder{stringIndex: map[string]int{}, typeIndex: map[*Type]int{}, typeByText: map[string]int{}}
	c.unit(u)
	return c.data, nil
}

// GobDecode reads what GobEncode wrote.
func (u *Unit) GobDecode(data []byte) error {
	c := &coder{reading: true, data: data}
	if c.unit(u); c.damaged || len(c.data) > 0 {
		return ErrDamaged
	}
	return nil
}

// coder reads or writes, so that one description of the layout serves both.
type coder struct {
	reading, damaged bool
	data             []byte

	// These serve hashes. bodiesOnly leaves out positions and weights, and firstLine is that of the function at hand.
	typeSums   map[*Type]Sum
	bodiesOnly bool
	firstLine  int

	strings     []string
	types       []*Type
	stringIndex map[string]int
	typeIndex   map[*Type]int
	// typeByText makes equal types share an entry, so that the bytes do not depend on pointers.
	typeByText map[string]int
}

type integer interface {
	~int | ~int8 | ~int32 | ~uint8 | ~uint16
}

func number[T integer](c *coder, n *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	read, size := binary.Varint(c.data)
	if size <= 0 {
		c.damaged, c.data = true, nil
		return
	}
	*n, c.data = T(read), c.data[size:]
}

func line[T int | int32](c *coder, n *T) {
	switch {
	case !c.isHashing():
		number(c, n)
	case *n != 0:
		incidental(c, new(2*(int(*n)-c.firstLine)+1))
	default:
		incidental(c, n)
	}
}

// incidental codes a position or a weight.
func incidental[T integer](c *coder, n *T) {
	if !c.bodiesOnly {
		number(c, n)
	}
}

// length codes a count of things that each take a byte at least.
func (c *coder) length(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.damaged, c.data = true, nil
		return 0
	}
	return n
}

func list[T any](c *coder, items *[]T, each func(*T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}

func numbers[T integer](c *coder, items *[]T) { list(c, items, func(n *T) { number(c, n) }) }

// optional codes what a pointer points to, if anything.
func optional[T any](c *coder, pointer **T, each func(*T)) {
	present := *pointer != nil
	if c.flags(&present); present {
		if c.reading {
			*pointer = new(T)
		}
		each(*pointer)
	}
}

func (c *coder) flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	if number(c, &bits); c.reading {
		for i, flag := range flags {
			*flag = bits&(1<<i) != 0
		}
	}
}

// text codes an index into the strings so far, or one past them and then a new string.
func (c *coder) text(s *string) {
	if c.isHashing() {
		c.length(len(*s))
		c.data = append(c.data, *s...)
		return
	}
	index, seen := c.stringIndex[*s]
	if !seen {
		index = len(c.strings)
	}
	switch number(c, &index); {
	case index < 0 || index > len(c.strings):
		c.damaged = true
	case index < len(c.strings):
		if c.reading {
			*s = c.strings[index]
		}
	case c.reading:
		n := c.length(0)
		*s, c.data = string(c.data[:n]), c.data[n:]
		c.strings = append(c.strings, *s)
	default:
		c.length(len(*s))
		c.data, c.stringIndex[*s], c.strings = append(c.data, *s...), index, append(c.strings, *s)
	}
}

func (c *coder) texts(items *[]string) { list(c, items, c.text) }

// Marks that stand in place of an index into the types so far.
const (
	noType  = -1
	newType = -2
)

func (c *coder) typ(t **Type) {
	if c.isHashing() {
		c.hashType(*t)
		return
	}
	index := noType
	if !c.reading && *t != nil {
		index = c.indexOf(*t)
	}
	switch number(c, &index); {
	case index == noType:
	case index == newType:
		if c.reading {
			*t = new(Type)
		}
		if c.typeFields(*t); !c.reading {
			c.typeByText[(*t).key()] = len(c.types)
		}
		c.types = append(c.types, *t)
	case index < 0 || index >= len(c.types):
		c.damaged = true
	case c.reading:
		*t = c.types[index]
	}
}

func (c *coder) indexOf(t *Type) int {
	index, seen := c.typeIndex[t]
	if !seen {
		if index, seen = c.typeByText[t.key()]; !seen {
			return newType
		}
		c.typeIndex[t] = index
	}
	return index
}

func (c *coder) typeList(types *[]*Type) { list(c, types, c.typ) }
