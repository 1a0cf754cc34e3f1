package config

import (
	"fmt"
	"regexp"
)

// FunctionNames checks hints that do not come from a configuration file.
func FunctionNames(items []string) ([]string, error) { return checkEach(items, checkFunction) }

func checkEach(items []string, check func(string) ([]string, error)) ([]string, error) {
	var checked []string
	for _, item := range items {
		names, err := check(item)
		if err != nil {
			return nil, err
		}
		checked = append(checked, names...)
	}
	return checked, nil
}

// A * may stand anywhere but first, where it would be a pointer receiver that has lost its brackets.
var qualifiedName = regexp.MustCompile(`^(\(\*?[^\s()*][^\s()]*\.[^\s()./]+\)|[^\s()*][^\s()]*)\.[\pL_*][\pL\pN_*]*$`)

func checkFunction(text string) ([]string, error) {
	names := SplitList(text)
	for _, name := range names {
		if !qualifiedName.MatchString(name) {
			return nil, fmt.Errorf("%q is not a qualified name such as example.com/sdk.Delete or (*example.com/sdk.Client).Delete", name)
		}
	}
	return names, nil
}
