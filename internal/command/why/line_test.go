package why

import (
	"os"
	"path/filepath"
	"testing"
)

const sample = `package p

var hook = func() {
	work()
}

func outer() {
	retry(func() {
		work()
	})
	work()
}
`

func TestLocate(t *testing.T) {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte(sample), 0o666); err != nil {
		t.Fatal(err)
	}
	for number, want := range map[int][2]int{1: {}, 3: {3, 5}, 4: {3, 5}, 6: {}, 7: {7, 12}, 8: {7, 12}, 9: {8, 10}, 10: {7, 12}, 11: {7, 12}} {
		if got, err := Locate(file, number); err != nil || [2]int{got.First, got.Last} != want {
			t.Errorf("line %d: got %+v, %v; want %v", number, got, err, want)
		}
	}
}

func TestParsePlace(t *testing.T) {
	for text, want := range map[string]string{"a.go:41": "a.go", "a.go:41:3:": "a.go", `C:\a b\c.go:41`: `C:\a b\c.go`, "a.go": "", "a.go:0": "", "a.go:x": "", ":41": ""} {
		if file, line, err := ParsePlace(text); file != want || (err == nil) != (line == 41) {
			t.Errorf("%s: got %q, %d, %v", text, file, line, err)
		}
	}
}
