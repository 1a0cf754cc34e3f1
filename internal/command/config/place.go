package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// item is one value of a list in the file, kept for a warning about it.
type item struct {
	key, value   string
	line, column int
}

func (c *Config) noteItem(key, value string, node *yaml.Node) {
	column := node.Column
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		column++
	}
	c.items = append(c.items, item{key, value, node.Line, column})
}

// PlaceOf returns where the file first lists a value.
func (c *Config) PlaceOf(value string) source.Position {
	return c.firstPlace(func(i item) bool { return i.value == value })
}

func (c *Config) placeUnder(key, value string) source.Position {
	return c.firstPlace(func(i item) bool { return i.key == key && i.value == value })
}

func (c *Config) firstPlace(matches func(item) bool) source.Position {
	if i := slices.IndexFunc(c.items, matches); i >= 0 {
		return source.Position{File: c.File, Line: c.items[i].line, Column: c.items[i].column}
	}
	return source.Position{File: c.File, Line: 1}
}
