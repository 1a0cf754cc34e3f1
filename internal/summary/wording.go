package summary

// HoldsExcuse reports whether source text says anywhere that a failure is put up with on purpose.
func HoldsExcuse(source string) bool { return isExcuse(source) }
