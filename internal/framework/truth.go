package framework

// Truth is a three-valued answer. Its zero value is Unknown, and No < Unknown < Yes, so that
// min is "and" and max is "or".
type Truth int8

const (
	No Truth = iota - 1
	Unknown
	Yes
)

// TruthOf is the answer that b gives.
func TruthOf(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// Not negates an answer.
func (t Truth) Not() Truth { return -t }

func (t Truth) String() string { return [...]string{"no", "unknown", "yes"}[t-No] }
