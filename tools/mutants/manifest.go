package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/tools/internal/jsonl"
	"github.com/reconcilelint/reconcilelint/tools/internal/trees"
)

const (
	projectsFile = "mutants.jsonl"
	verdictsFile = "mutant-verdicts.jsonl"

	tuned   = "tuned"
	heldOut = "held-out"
)

// project is an operator in which bugs are planted.
type project struct {
	trees.Tree
	Set string `json:"set"`
}

func (p project) validate() error {
	return errors.Join(p.Validate(), oneOf("set", p.Set, tuned, heldOut))
}

// verdict is what a reading of one mutant showed.
type verdict struct {
	ID      string `json:"id"`
	Commit  string `json:"commit"`
	Verdict string `json:"verdict"`
	Why     string `json:"why"`
}

func (v verdict) validate() error {
	if v.Why == "" {
		return errors.New("a verdict needs its why")
	}
	return oneOf("verdict", v.Verdict, "harmless", "bug")
}

func oneOf(field, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s %q is not one of %s", field, value, strings.Join(allowed, ", "))
}

// readManifests returns the projects that the options select, and all the verdicts.
func readManifests(o options) ([]project, []verdict, error) {
	projects, projectsErr := jsonl.Read(filepath.Join(o.data, projectsFile), project.validate)
	verdicts, verdictsErr := jsonl.Read(filepath.Join(o.data, verdictsFile), verdict.validate)
	if err := errors.Join(projectsErr, verdictsErr); err != nil {
		return nil, nil, err
	}
	projects = slices.DeleteFunc(projects, func(p project) bool {
		isNamed := slices.ContainsFunc(o.repos, func(word string) bool {
			return strings.Contains(strings.ToLower(p.Repo), strings.ToLower(word))
		})
		return !isNamed || !slices.Contains(o.sets, p.Set)
	})
	if len(projects) == 0 {
		return nil, nil, fmt.Errorf("the flags select no project of the set %s", strings.Join(o.sets, " or "))
	}
	return projects, verdicts, nil
}
