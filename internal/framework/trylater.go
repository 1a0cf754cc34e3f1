package framework

import (
	"regexp"
	"slices"
	"strings"
)

// SaysTryLater reports whether the name of an error, of its type or of a test on it says that the same call may well succeed later.
func SaysTryLater(name string) bool {
	return strings.EqualFold(name, "timeout") || affirms(name, tryLaterWords)
}

// SaysNotYet reports whether the name of an error or of its type says that something is still on its way.
func SaysNotYet(name string) bool {
	name = strings.ToLower(name)
	return !strings.Contains(name, "already") && slices.ContainsFunc(notYetWords, func(word string) bool { return strings.Contains(name, word) })
}

var notYetWords = strings.Fields("notready notyet notdone notfinished notcomplete inprogress pending waiting running")

// AsksReadiness reports whether the name of a test or a flag says that it holds once something has reached its goal.
func AsksReadiness(name string) bool {
	return readinessTest.MatchString(name) && !strings.Contains(name, "Not")
}

var readinessTest = regexp.MustCompile(`(^|[a-z])(Ready|Available|Healthy|RolledOut|Done|Completed?|Finished)$`)

// SuggestsRetry reports whether a predicate on errors, known only by its name, may pick out those
// worth retrying. Then it is the other branch that needs a positive match.
func SuggestsRetry(name string) bool {
	return affirms(name, tryLaterWords) || affirms(name, mayPassWords)
}

// affirms reports whether a name holds one of some words, and none that turns it round.
func affirms(name string, words []string) bool {
	name = strings.ToLower(name)
	isHeld := func(word string) bool { return strings.Contains(name, word) }
	return slices.ContainsFunc(words, isHeld) && !slices.ContainsFunc(giveUpWords, isHeld)
}

var (
	tryLaterWords = strings.Fields("retry retriable requeue transient temporary throttl ratelimit toomanyrequests resourceexhausted serviceunavailable deadlineexceeded")
	mayPassWords  = strings.Fields("timeout recoverable")
	giveUpWords   = strings.Fields("non not noretry norequeue unretr unrecover irrecover stop skip max budget terminal permanent")
)

const grpcCode = "google.golang.org/grpc/codes.Code"

// passingCodes names the codes of gRPC that are worth another try.
var passingCodes = map[string]string{"4": "DeadlineExceeded", "8": "ResourceExhausted", "14": "Unavailable"}

// SignOfStatus words what a comparison with a constant has found, if that is a status which is worth another try.
// The value that is compared is known by the name of its field or getter, and by its type.
func SignOfStatus(name, typeName, operator, constant string) string {
	switch {
	case typeName == grpcCode && operator == "==" && passingCodes[constant] != "":
		return "the code " + passingCodes[constant]
	case !strings.HasSuffix(name, "Code") && !strings.HasSuffix(name, "Status") || !SelectsServerFault(operator, constant):
		return ""
	case operator == "==":
		return "the status " + constant
	}
	return "a 5xx status"
}

// SelectsAnyFailure reports whether a comparison of an HTTP status with a constant holds for every one that is no success.
func SelectsAnyFailure(name, operator, constant string) bool {
	return name == "StatusCode" && slices.Contains(failureTests, operator+constant)
}

var failureTests = strings.Fields("!=200 !=201 !=202 !=204 >=300 >299 >=400 >399")

// FindsPassingFault reports whether a function that is given an error's text and a constant looks for the network's words for a fault that passes.
func FindsPassingFault(function, constant string) bool {
	return function == "strings.Contains" && slices.Contains(passingFaults, strings.ToLower(constant))
}

var passingFaults = []string{"connection refused", "connection reset", "connection reset by peer", "i/o timeout", "context deadline exceeded"}

// Unqualified returns a name without its package.
func Unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
