package manifests

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

var (
	roleKind = regexp.MustCompile(`(?m)^kind:.*Role\b`)
	// ruleList is the key of that name, with the lines below it up to the next key.
	ruleList = regexp.MustCompile(`(?m)^rules:.*\n(?:(?:[- \t#].*|\r)?(?:\n|\z))*`)
)

// Roles returns one for each file that has any, as controller-gen writes all that a binary needs to one.
func (files Files) Roles() (roles []digest.Grants) {
	for _, file := range files {
		var role digest.Grants
		for document, before := range documents(file, "\nrules:") {
			if roleKind.MatchString(document) {
				role = append(role, rulesOf(document, before)...)
			}
		}
		if len(role) > 0 {
			roles = append(roles, role)
		}
	}
	return roles
}

// rulesOf parses the rules alone, since the rest of a template is seldom YAML. The document follows the line before.
func rulesOf(document string, before source.Position) (grants digest.Grants) {
	span := ruleList.FindStringIndex(document)
	var list struct{ Rules []yaml.Node }
	if span == nil || yaml.Unmarshal([]byte(document[span[0]:span[1]]), &list) != nil {
		return nil
	}
	before.Line += strings.Count(document[:span[0]], "\n")
	for _, node := range list.Rules {
		var rule struct {
			Groups           []string `yaml:"apiGroups"`
			Resources, Verbs []string
		}
		if node.Decode(&rule) == nil && len(rule.Resources) > 0 {
			at := source.Position{File: before.File, Line: before.Line + node.Line, Column: node.Column}
			grants = append(grants, digest.Grant{Grant: framework.Grant(rule), At: at})
		}
	}
	return grants
}
