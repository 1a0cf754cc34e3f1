package query

// Safety says what an edit does besides mending its finding. The worse of two is their min.
type Safety int8

const (
	// Harmful edits are known to break something, and are not offered.
	Harmful Safety = iota - 1
	// Unsafe edits need a person's judgement. It is the zero value.
	Unsafe
	// Safe edits are shown to skip and repeat nothing, and start no polling.
	Safe
)

// SafeIf is Safe where that is shown, and otherwise Unsafe.
func SafeIf(isShown bool) Safety {
	if isShown {
		return Safe
	}
	return Unsafe
}
