package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// parser walks YAML nodes, so that each error can give its line.
type parser struct {
	config *Config
	rules  []*analysis.Analyzer
	// key is the one whose value is being read.
	key string
}

func (p *parser) errorAt(node *yaml.Node, err error) error {
	return fmt.Errorf("%s:%d: %w", p.config.File, node.Line, err)
}

// slips explains the usual causes of a YAML syntax error, whose own message does not.
var slips = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`(?m)^ *\t`), "YAML is indented with spaces, and this file has tabs"},
	{regexp.MustCompile(`(?m)(^ *-|[:\[,]) *\*`), "a glob that starts with * needs quotes"},
	{regexp.MustCompile("(?m)^```"), "remove the Markdown fence"},
	{regexp.MustCompile("\u00a0"), "the file has no-break spaces, as text copied from a web page may"},
}

func (p *parser) syntaxError(content []byte, err error) error {
	for _, slip := range slips {
		if slip.pattern.Match(content) {
			return fmt.Errorf("%s: %w (%s)", p.config.File, err, slip.advice)
		}
	}
	return fmt.Errorf("%s: %w", p.config.File, err)
}

func (p *parser) parse(content []byte) error {
	seen := false
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return p.syntaxError(content, err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
			continue
		case seen:
			return p.errorAt(&document, errors.New("a second YAML document starts here; keep the settings in one"))
		}
		seen = true
		if err := p.settings(document.Content[0]); err != nil {
			return err
		}
	}
}

func (p *parser) settings(root *yaml.Node) error {
	c := p.config
	list := p.listInto
	return p.keys(root, readers{
		"enable":       list(&c.Enable, p.ruleNames),
		"disable":      list(&c.Disable, p.ruleNames),
		"exclude":      list(&c.Exclude, checkGlob),
		"idempotent":   list(&c.Idempotent, checkFunction),
		"external":     list(&c.External, checkFunction),
		"externalread": list(&c.ExternalRead, checkFunction),
		"follow":       list(&c.Follow, checkFollow),
		"retries":      list(&c.Retries, checkFunction),
		"besteffort":   list(&c.BestEffort, checkFunction),
		"strict":       func(node *yaml.Node) error { return scalar(p, node, &c.Strict, parseBool) },
		"fail-on":      func(node *yaml.Node) error { return scalar(p, node, &c.FailOn, ParseThreshold) },
		"baseline":     func(node *yaml.Node) error { return scalar(p, node, &c.Baseline, p.path) },
		"resync":       func(node *yaml.Node) error { return scalar(p, node, &c.Resync, ParseResync) },
		"severity":     func(node *yaml.Node) error { return p.severities(node, &c.Severity) },
		"overrides":    p.overrides,
	})
}

// readers has, by key, the function that reads its value.
type readers map[string]func(*yaml.Node) error

func (p *parser) keys(node *yaml.Node, read readers) error {
	return p.mapping(node, "key", slices.Sorted(maps.Keys(read)), func(key string, value *yaml.Node) error {
		p.key = key
		return read[key](value)
	})
}

func (p *parser) listInto(into *[]string, check func(string) ([]string, error)) func(*yaml.Node) error {
	return func(node *yaml.Node) error { return p.list(node, into, check) }
}

func (p *parser) overrides(node *yaml.Node) error {
	for _, item := range itemsOf(node) {
		var o Override
		err := p.keys(item, readers{
			"paths":    p.listInto(&o.Paths, checkGlob),
			"enable":   p.listInto(&o.Enable, p.ruleNames),
			"disable":  p.listInto(&o.Disable, p.ruleNames),
			"severity": func(node *yaml.Node) error { return p.severities(node, &o.Severity) },
			"resync": func(node *yaml.Node) error {
				o.HasResync = true
				return scalar(p, node, &o.Resync, ParseResync)
			},
		})
		if err != nil {
			return err
		}
		if err := p.config.AddOverride(o, p.rules); err != nil {
			return p.errorAt(item, err)
		}
	}
	return nil
}

func (p *parser) severities(node *yaml.Node, into *map[string]rule.Severity) error {
	*into = map[string]rule.Severity{}
	return p.mapping(node, "rule", namesOf(p.rules), func(name string, value *yaml.Node) error {
		var severity string
		err := scalar(p, value, &severity, func(text string) (string, error) {
			return OneOf("severity", text, []string{string(rule.Error), string(rule.Warning)})
		})
		(*into)[name] = rule.Severity(severity)
		return err
	})
}

func (p *parser) mapping(node *yaml.Node, what string, keys []string, read func(key string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return p.errorAt(node, fmt.Errorf(`expected lines of the form "%s: value", with a space after the colon`, what))
	}
	lineOf := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, err := OneOf(what, pair[0].Value, keys)
		if err != nil {
			return p.errorAt(pair[0], err)
		}
		if line, twice := lineOf[key]; twice {
			return p.errorAt(pair[0], fmt.Errorf("%q is already set on line %d", key, line))
		}
		lineOf[key] = pair[0].Line
		if value := followAlias(pair[1]); !isNull(value) {
			if err := read(key, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// itemsOf takes a single value for a list of one.
func itemsOf(node *yaml.Node) (items []*yaml.Node) {
	written := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		written = node.Content
	}
	for _, item := range written {
		if item = followAlias(item); !isNull(item) {
			items = append(items, item)
		}
	}
	return items
}

func (p *parser) list(node *yaml.Node, into *[]string, check func(string) ([]string, error)) error {
	for _, item := range itemsOf(node) {
		var values []string
		if err := scalar(p, item, &values, check); err != nil {
			return err
		}
		*into = append(*into, values...)
		for _, value := range values {
			p.config.noteItem(p.key, value, item)
		}
	}
	return nil
}

func scalar[T any](p *parser, node *yaml.Node, into *T, parse func(string) (T, error)) (err error) {
	if node.Kind != yaml.ScalarNode {
		return p.errorAt(node, errors.New("expected a single value here"))
	}
	if *into, err = parse(strings.TrimSpace(node.Value)); err != nil {
		return p.errorAt(node, err)
	}
	return nil
}

func followAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && (node.Tag == "!!null" || node.Value == "")
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("expected true or false, not %q", text)
}

func (p *parser) path(text string) (string, error) {
	path := filepath.FromSlash(strings.ReplaceAll(text, `\`, "/"))
	if filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(p.config.Dir, path), nil
}

func (p *parser) ruleNames(text string) ([]string, error) { return RuleNames(SplitList(text), p.rules) }
