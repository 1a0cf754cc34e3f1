package framework

import "strings"

// FunctionNamed returns the meaning of a package-level function that a table lists by name.
func FunctionNamed(qualified string) (Meaning, bool) {
	for _, lib := range libraries {
		if meaning, ok := lib.calls[unversioned(qualified)]; ok {
			return meaning, true
		}
	}
	return Meaning{}, false
}

var receiverBrackets = strings.NewReplacer("(*", "", "(", "", ")", "")

// tableKey spells a function's qualified name as the tables do.
func tableKey(qualified string) string { return unversioned(receiverBrackets.Replace(qualified)) }
