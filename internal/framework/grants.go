package framework

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The markers of controller-gen that bear on roles, without their "+".
const (
	grantMarker    = "kubebuilder:rbac:"
	resourceMarker = "kubebuilder:resource:"
	groupMarker    = "groupName="
)

// Wildcard stands for every group, resource or verb.
const Wildcard = "*"

// coreGroup is what controller-gen takes for the group with no name.
const coreGroup = "core"

// Grant is the rule that a marker adds to a role. One that is limited to a namespace or to some names counts in full.
type Grant struct{ Groups, Resources, Verbs []string }

// ParseGrant reads a marker, and reports whether it grants anything on resources.
func ParseGrant(marker string) (Grant, bool) {
	text, ok := strings.CutPrefix(marker, grantMarker)
	if !ok {
		return Grant{}, false
	}
	args := markerArguments(text)
	grant := Grant{Groups: args["groups"], Resources: args["resources"], Verbs: args["verbs"]}
	for i, group := range grant.Groups {
		if group == coreGroup {
			grant.Groups[i] = ""
		}
	}
	return grant, len(grant.Resources) > 0
}

// Marker spells a grant as a comment.
func (g Grant) Marker() string {
	list := func(items []string) string {
		quoted := make([]string, len(items))
		for i, item := range items {
			quoted[i] = cmp.Or(item, `""`)
		}
		return strings.Join(quoted, ";")
	}
	return "// +" + grantMarker + "groups=" + list(g.Groups) + ",resources=" + list(g.Resources) + ",verbs=" + list(g.Verbs)
}

// Names says whether a grant is about a resource. That is unknown for all the resources of a group that may be its own.
func (g Grant) Names(r Resource) Truth {
	isEveryGroup := slices.Contains(g.Groups, Wildcard)
	mayBeGroup := func(group string) bool {
		return r.HasGroup && group == r.Group || !r.HasGroup && !IsBuiltInGroup(group)
	}
	if !isEveryGroup && !slices.ContainsFunc(g.Groups, mayBeGroup) {
		return No
	}
	names := No
	for _, resource := range g.Resources {
		switch name, subresource, _ := strings.Cut(resource, "/"); {
		case resource != Wildcard && subresource != r.Subresource:
		case r.MayBeCalled(name), name == Wildcard && (isEveryGroup || r.HasGroup):
			return Yes
		case name == Wildcard:
			names = Unknown
		}
	}
	return names
}

// Allows says whether a grant covers a verb on a resource.
func (g Grant) Allows(r Resource, verb string) Truth {
	if !slices.Contains(g.Verbs, verb) && !slices.Contains(g.Verbs, Wildcard) {
		return No
	}
	return g.Names(r)
}

// ParseGroup reads the marker that gives a package's kinds their API group.
func ParseGroup(marker string) (string, bool) {
	group, ok := strings.CutPrefix(marker, groupMarker)
	return unquoted(group), ok
}

// ResourcePath returns the name that a kind's markers give its resource, or "".
func ResourcePath(markers []string) string {
	for _, marker := range markers {
		if text, ok := strings.CutPrefix(marker, resourceMarker); ok {
			if paths := markerArguments(text)["path"]; len(paths) > 0 {
				return paths[0]
			}
		}
	}
	return ""
}

// markerArguments reads name=value pairs. A list is written a;b or {a,b}, and a text may be quoted.
func markerArguments(text string) map[string][]string {
	text, _, _ = strings.Cut(text, " //")
	args := map[string][]string{}
	for _, argument := range splitOutside(text, ',') {
		name, value, _ := strings.Cut(argument, "=")
		separator := ';'
		if braced, ok := strings.CutPrefix(strings.TrimSpace(value), "{"); ok {
			value, separator = strings.TrimSuffix(braced, "}"), ','
		}
		name = strings.TrimSpace(name)
		for _, item := range splitOutside(value, separator) {
			args[name] = append(args[name], unquoted(item))
		}
	}
	return args
}

// splitOutside splits at the separators that lie in neither quotes nor braces. One at the end adds nothing.
func splitOutside(text string, separator rune) (parts []string) {
	closers := map[rune]rune{'"': '"', '`': '`', '{': '}'}
	start, closer := 0, rune(0)
	for i, char := range text {
		switch {
		case closer == 0 && char == separator:
			parts, start = append(parts, text[start:i]), i+1
		case closer == 0:
			closer = closers[char]
		case char == closer:
			closer = 0
		}
	}
	if rest := text[start:]; rest != "" || parts == nil {
		parts = append(parts, rest)
	}
	return parts
}

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}
