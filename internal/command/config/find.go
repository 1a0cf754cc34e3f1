package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Discover reads the nearest configuration file from dir up to the repository root.
// Without one it returns the defaults. Rule names are checked against all.
func Discover(dir string, all []*analysis.Analyzer) (*Config, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for current := dir; ; current = filepath.Dir(current) {
		files, isRepositoryRoot := scan(current)
		switch {
		case len(files) > 1:
			return nil, fmt.Errorf("%s has both %s and %s; keep one", current, files[0], files[1])
		case len(files) == 1:
			return Load(filepath.Join(current, files[0]), all)
		case isRepositoryRoot || filepath.Dir(current) == current:
			return &Config{Dir: dir}, nil
		}
	}
}

// RepositoryRoot returns the root of the repository that holds dir, or else dir itself.
func RepositoryRoot(dir string) (root string, isFound bool) {
	for current := dir; filepath.Dir(current) != current; current = filepath.Dir(current) {
		if _, isRepositoryRoot := scan(current); isRepositoryRoot {
			return current, true
		}
	}
	return dir, false
}

// scan lists the folder, since a name in another letter case should count on every file system.
func scan(dir string) (files []string, isRepositoryRoot bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isFileName(name):
			files = append(files, name)
		case name == ".git" || name == ".hg" || name == ".jj":
			isRepositoryRoot = true
		}
	}
	return files, isRepositoryRoot
}

func isFileName(name string) bool {
	return strings.EqualFold(name, ".reconcilelint.yaml") || strings.EqualFold(name, ".reconcilelint.yml")
}

// FilesBelow lists the configuration files in dir and in the folders below it that can hold packages.
func FilesBelow(dir string) []string {
	var files []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isFileName(name):
			files = append(files, filepath.Join(dir, name))
		case entry.IsDir() && name[0] != '.' && name != "vendor" && name != "node_modules":
			files = append(files, FilesBelow(filepath.Join(dir, name))...)
		}
	}
	return files
}

// Load reads one configuration file. Rule names are checked against all.
func Load(file string, all []*analysis.Analyzer) (*Config, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the configuration: %w", err)
	}
	p := &parser{config: &Config{File: file, Dir: filepath.Dir(file)}, rules: all}
	if err := p.parse(content); err != nil {
		return nil, err
	}
	if _, err := p.config.choice(all); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return p.config, nil
}
