package caches

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

const (
	keyPattern   = `([A-Za-z0-9][-A-Za-z0-9_./]*)`
	valuePattern = `[-A-Za-z0-9_.]*`
)

var (
	existenceTerm  = regexp.MustCompile(`^\s*(!?)\s*` + keyPattern + `\s*(?:[<>]\s*[0-9]+\s*)?(,|$)`)
	comparisonTerm = regexp.MustCompile(`^\s*` + keyPattern + `\s*(==|!=|=)\s*(` + valuePattern + `)\s*(,|$)`)
	setTerm        = regexp.MustCompile(`^\s*` + keyPattern + `\s+(in|notin)\s*\(((?:\s*` + valuePattern + `\s*,)*\s*` + valuePattern + `)\s*\)\s*(,|$)`)
)

// Parse reads a label selector as kubectl takes it. It reports false for text that is none.
func Parse(text string) (digest.Selector, bool) {
	var selector digest.Selector
	for more := strings.TrimSpace(text) != ""; more; {
		var requirement digest.Requirement
		match := existenceTerm.FindStringSubmatch(text)
		if match != nil {
			requirement = digest.Requirement{Key: match[2], Operator: framework.Exists}
			if match[1] != "" {
				requirement.Operator = framework.DoesNotExist
			}
		} else {
			if match = comparisonTerm.FindStringSubmatch(text); match == nil {
				match = setTerm.FindStringSubmatch(text)
			}
			if match == nil {
				return nil, false
			}
			requirement.Key = match[1]
			requirement.Operator, _ = framework.SelectorOperator(match[2])
			for value := range strings.SplitSeq(match[3], ",") {
				requirement.Values = append(requirement.Values, strings.TrimSpace(value))
			}
		}
		selector = append(selector, requirement)
		text, more = text[len(match[0]):], match[len(match)-1] == ","
	}
	return selector, true
}

// Format spells requirements as Parse reads them.
func Format(requirements ...digest.Requirement) string {
	terms := make([]string, len(requirements))
	for i, r := range requirements {
		values := strings.Join(r.Values, ",")
		switch {
		case r.Operator == framework.Exists:
			terms[i] = r.Key
		case r.Operator == framework.DoesNotExist:
			terms[i] = "!" + r.Key
		case r.Operator == framework.In && len(r.Values) == 1:
			terms[i] = r.Key + "=" + values
		case r.Operator == framework.In:
			terms[i] = r.Key + " in (" + values + ")"
		case len(r.Values) == 1:
			terms[i] = r.Key + "!=" + values
		default:
			terms[i] = r.Key + " notin (" + values + ")"
		}
	}
	return strings.Join(terms, ",")
}

// Describe says what narrows a scope, or returns "" if nothing is known to.
func Describe(scope digest.Scope) string {
	var selectors, parts []string
	for _, selector := range scope.Labels {
		text := Format(selector...)
		if text == "" {
			text = "a computed label selector"
		}
		selectors = append(selectors, text)
	}
	if len(selectors) > 0 {
		parts = append(parts, strings.Join(slices.Compact(selectors), " or "))
	}
	if scope.Fields {
		parts = append(parts, "a field selector")
	}
	if scope.Reach == digest.SomeNamespaces && !scope.Unknown {
		parts = append(parts, "some namespaces")
	}
	return strings.Join(parts, ", ")
}

// Find returns what is known of one label.
func Find(labels digest.Labels, key string) (digest.Label, bool) {
	i := slices.IndexFunc(labels.Known, func(label digest.Label) bool { return label.Key == key })
	if i < 0 {
		return digest.Label{}, false
	}
	return labels.Known[i], true
}

// Fails reports whether labels certainly fail a requirement.
func Fails(labels digest.Labels, r digest.Requirement) bool {
	label, present := Find(labels, r.Key)
	if !present {
		return labels.Complete && (r.Operator == framework.In || r.Operator == framework.Exists)
	}
	listed := 0
	for _, value := range label.Values {
		if slices.Contains(r.Values, value) {
			listed++
		}
	}
	switch r.Operator {
	case framework.In:
		return len(label.Values) > 0 && listed == 0
	case framework.NotIn:
		return label.Certain && len(label.Values) > 0 && listed == len(label.Values)
	}
	return r.Operator == framework.DoesNotExist && label.Certain
}
