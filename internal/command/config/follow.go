package config

import (
	"fmt"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FollowPatterns checks patterns that do not come from a configuration file.
func FollowPatterns(items []string) ([]string, error) { return checkEach(items, checkFollow) }

func checkFollow(text string) ([]string, error) {
	patterns := SplitList(text)
	for i, pattern := range patterns {
		patterns[i] = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(pattern, "/..."), "/**"), "/")
		if fault := faultOfPattern(patterns[i]); fault != "" {
			return nil, fmt.Errorf("follow: %q %s", pattern, fault)
		}
	}
	return patterns, nil
}

func faultOfPattern(pattern string) string {
	const example = "; give a module's path, such as example.com/kit or example.com/*"
	host, _, _ := strings.Cut(pattern, "/")
	_, globErr := path.Match(pattern, "")
	switch {
	case strings.Contains(pattern, "@") || strings.HasPrefix(pattern, "v") && module.CanonicalVersion(pattern) != "":
		return "has a version; leave it out, since go.mod decides that"
	case strings.Contains(pattern, "://"):
		return "is a URL" + example
	case host == "" || host == "." || host == ".." || host == "vendor" || strings.Contains(pattern, `\`):
		return "is a folder" + example
	case globErr != nil || !strings.Contains(host, ".") || module.CheckImportPath(globCharacters.Replace(pattern)) != nil:
		return "is not a module pattern" + example
	case framework.IsNeverFollowed(pattern):
		return "is known through built-in tables, and cannot be followed"
	}
	return ""
}

var globCharacters = strings.NewReplacer("*", "x", "?", "x", "[", "", "]", "", "^", "")
