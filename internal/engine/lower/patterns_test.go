package lower

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

func TestHintPatterns(t *testing.T) {
	for _, c := range []struct {
		name, id string
		matches  bool
	}{
		{"a.io/sdk.Delete*", "a.io/sdk.DeleteDisk", true},
		{"a.io/sdk.Delete*", "a.io/sdk.DeleteDisk$1", false},
		{"a.io/sdk.Delete*", "(*a.io/sdk.DeleteInput).String", false},
		{"a.io/sdk.*", "a.io/sdk.Open", true},
		{"a.io/sdk.*", "(*a.io/sdk.Client).Open", true},
		{"a.io/sdk.*", "a.io/sdk/auth.Open", false},
		{"a.io/sdk.*", "a.io/sdk.v2/auth.Open", false},
		{"a.io/sdk/*.Open", "a.io/sdk/auth.Open", true},
		{"(*a.io/sdk.Client).*", "(*a.io/sdk.Client).Open", true},
		{"(*a.io/sdk.Client).*", "(a.io/sdk.Client).Close", true},
		{"(*a.io/sdk.Client).*", "(*a.io/sdk.ClientPool).Open", false},
		{"(a.io/sdk.*).Get*", "(*a.io/sdk.Disks).GetSize", true},
		{"(*a.io/sdk.Client).Open", "(*b.a.io/sdk.Client).Open", false},
		{"(*a.io/sdk.Store).Put", "(*a.io/sdk.Store[K, V]).Put", true},
	} {
		var hints Hints
		hints.Add(c.name, ir.Retries)
		if got := hints.On(c.id) == ir.Retries; got != c.matches {
			t.Errorf("%s on %s: got %v, want %v", c.name, c.id, got, c.matches)
		}
	}
}

func TestTheCloserNameSaysWhetherACallReads(t *testing.T) {
	var hints Hints
	hints.Add("(*a.io/sdk.Client).*", ir.External)
	hints.Add("(*a.io/sdk.Client).*", ir.Idempotent)
	hints.Add("(*a.io/sdk.Client).Get*", ir.ExternalRead)
	hints.Add("(*a.io/sdk.Client).GetOrMake", ir.External)
	for method, want := range map[string]ir.Hint{"Drop": ir.External, "GetDisk": ir.ExternalRead, "GetOrMake": ir.External} {
		if got := hints.On("(*a.io/sdk.Client)." + method); got != want|ir.Idempotent {
			t.Errorf("%s: got %b, want %b", method, got, want|ir.Idempotent)
		}
	}
}
