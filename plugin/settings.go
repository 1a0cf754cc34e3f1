package plugin

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/golangci/plugin-module-register/register"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
)

// settings is the plugin's block in .golangci.yml. The plugin does not read
// .reconcilelint.yaml, which golangci-lint's cache would not notice changing.
type settings struct {
	Enable       list `json:"enable"`
	Disable      list `json:"disable"`
	Strict       bool `json:"strict"`
	Idempotent   list `json:"idempotent"`
	External     list `json:"external"`
	ExternalRead list `json:"externalread"`
	Follow       list `json:"follow"`
	Retries      list `json:"retries"`
	BestEffort   list `json:"besteffort"`
	// Resync is any, so that a bare number gets the same advice as in the configuration file.
	Resync    any               `json:"resync"`
	Overrides []json.RawMessage `json:"overrides"`
}

type override struct {
	Paths   list `json:"paths"`
	Enable  list `json:"enable"`
	Disable list `json:"disable"`
	Resync  any  `json:"resync"`
}

var overrideKeys = []string{"paths", "enable", "disable", "resync"}

var settingKeys = []string{"enable", "disable", "strict", "idempotent", "external", "externalread", "retries", "besteffort", "follow", "resync", "overrides"}

// counterparts names what golangci-lint has for the keys of .reconcilelint.yaml that do not apply here.
var counterparts = map[string]string{
	"exclude":  "linters.exclusions",
	"severity": "severity.rules",
	"fail-on":  "run.issues-exit-code",
	"baseline": "issues.new-from-rev",
}

// list also takes a single value.
type list []string

func (l *list) UnmarshalJSON(data []byte) error {
	var single string
	if json.Unmarshal(data, &single) == nil {
		*l = config.SplitList(single)
		return nil
	}
	if json.Unmarshal(data, (*[]string)(l)) != nil {
		return fmt.Errorf("expected a list of names, not %s", data)
	}
	return nil
}

// decode first checks the keys, for which it has better advice than the decoder.
func decode[Block settings | override](raw any, keys []string) (decoded Block, err error) {
	block, err := register.DecodeSettings[map[string]json.RawMessage](raw)
	if err != nil {
		return decoded, err
	}
	for _, key := range slices.Sorted(maps.Keys(block)) {
		if counterpart, ok := counterparts[key]; ok {
			return decoded, fmt.Errorf("%q does not apply under golangci-lint; use its own %s", key, counterpart)
		}
		if _, err := config.OneOf("setting", key, keys); err != nil {
			return decoded, err
		}
	}
	return register.DecodeSettings[Block](raw)
}

// addOverride takes paths from the root of the repository, since a plugin is not told where its settings lie.
func addOverride(c *config.Config, raw json.RawMessage) error {
	written, err := decode[override](raw, overrideKeys)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	c.Dir, _ = config.RepositoryRoot(dir)
	o := config.Override{Paths: written.Paths, Enable: written.Enable, Disable: written.Disable, HasResync: written.Resync != nil}
	if o.HasResync {
		if o.Resync, err = config.ParseResync(fmt.Sprint(written.Resync)); err != nil {
			return err
		}
	}
	return c.AddOverride(o, analyzers.All())
}

func decodeSettings(raw any) (*config.Config, error) {
	s, err := decode[settings](raw, settingKeys)
	if err != nil {
		return nil, err
	}
	c := &config.Config{
		Enable: s.Enable, Disable: s.Disable, Strict: s.Strict,
		Idempotent: s.Idempotent, External: s.External, ExternalRead: s.ExternalRead, Retries: s.Retries, BestEffort: s.BestEffort,
	}
	if s.Resync != nil {
		if c.Resync, err = config.ParseResync(fmt.Sprint(s.Resync)); err != nil {
			return nil, err
		}
	}
	for i, written := range s.Overrides {
		if err := addOverride(c, written); err != nil {
			return nil, fmt.Errorf("override %d: %w", i+1, err)
		}
	}
	if c.Follow, err = config.FollowPatterns(s.Follow); err != nil {
		return nil, err
	}
	for _, hints := range []*[]string{&c.Idempotent, &c.External, &c.ExternalRead, &c.Retries, &c.BestEffort} {
		if *hints, err = config.FunctionNames(*hints); err != nil {
			return nil, err
		}
	}
	return c, nil
}
