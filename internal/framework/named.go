package framework

// FunctionNamed returns the meaning of a package-level function that a table lists by name.
func FunctionNamed(qualified string) (Meaning, bool) {
	for _, lib := range libraries {
		if meaning, ok := lib.calls[unversioned(qualified)]; ok {
			return meaning, true
		}
	}
	return Meaning{}, false
}

// IsTimer reports whether a function repeats work, or lets a loop do so, at an interval.
func IsTimer(qualified string) bool {
	meaning, _ := FunctionNamed(qualified)
	return qualified == "time.NewTicker" || qualified == "time.Tick" || meaning.Op == Spawn && qualified != "time.AfterFunc"
}
