package framework

import "strings"

// conflictText is how the API server ends the message of every failed optimistic lock.
const conflictText = "the object has been modified; please apply your changes to the latest version and try again"

// throttledText is HTTP's name for the status 429.
const throttledText = "Too Many Requests"

// minTellingText is the length from which a piece of conflictText is in no other message.
const minTellingText = len("has been modified")

// TextTest returns what a function asks of an error when it is given the error's text and a constant.
func TextTest(function, constant string) (Meaning, bool) {
	switch {
	case function != "strings.Contains":
	case len(constant) >= minTellingText && strings.Contains(conflictText, constant):
		return about(HasReason, Conflict), true
	case strings.HasSuffix(constant, throttledText):
		return about(HasReason, TransientReason), true
	}
	return Meaning{}, false
}
