package framework

import "strings"

// AddWithOptions adds to a priority queue, and asks the rate limiter only if RateLimitedField is set in its options.
const (
	AddWithOptions   = "AddWithOpts"
	RateLimitedField = "RateLimited"
)

// ForgetMethod resets the count of one key in a queue or a rate limiter.
const ForgetMethod = "Forget"

// ForgetsInLimiter reports whether a method is that of one of client-go's rate limiters, given its qualified name.
func ForgetsInLimiter(callee string) bool {
	receiver, name, _ := strings.Cut(callee, ").")
	receiver, _, _ = strings.Cut(strings.TrimLeft(receiver, "(*"), "[")
	return name == ForgetMethod && strings.HasPrefix(receiver, workqueue+".") && strings.HasSuffix(receiver, "RateLimiter")
}
