package framework

// AddWithOptions adds to a priority queue, and asks the rate limiter only if RateLimitedField is set in its options.
const (
	AddWithOptions   = "AddWithOpts"
	RateLimitedField = "RateLimited"
)

// ForgetMethod resets the count of one key in a queue or a rate limiter.
const ForgetMethod = "Forget"

// limiterMethod recognises the Forget of one of client-go's rate limiters.
func limiterMethod(callee Callee) (Meaning, bool) {
	return term(LimiterForget), callee.Name() == ForgetMethod && packagePath(callee.Func) == workqueue && hasMethods(callee.Receiver, "When")
}
