//go:build unix

package measure

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestRun(t *testing.T) {
	cost, out, err := Command{Args: []string{"sh", "-c", "sleep 0.1; echo $WORD; exit 1"}, Env: []string{"WORD=found"}}.Run(t.Context())
	if err != nil || string(out) != "found\n" || cost.Wall < 100*time.Millisecond || cost.PeakBytes < 100_000 {
		t.Errorf("a run with findings gave %+v, %q, %v", cost, out, err)
	}
	_, _, err = Command{Args: []string{"sh", "-c", "echo $WORD >&2; exit 2"}, Env: []string{"WORD=broken"}}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("a failed run gave %v", err)
	}
}

func TestByTurns(t *testing.T) {
	dir := t.TempDir()
	commands := []Command{{Dir: dir, Args: []string{"sh", "-c", "printf a >>order"}}, {Dir: dir, Args: []string{"sh", "-c", "sleep 0.1; printf b >>order"}}}
	costs, err := ByTurns(t.Context(), commands, 2, nil)
	if err != nil || len(costs) != 2 || costs[1].Wall < 100*time.Millisecond {
		t.Fatalf("two commands gave %+v, %v", costs, err)
	}
	if order, err := os.ReadFile(filepath.Join(dir, "order")); string(order) != "abab" {
		t.Errorf("the commands ran in the order %q, want abab (%v)", order, err)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := Median([]int64{9, 1, 2}), Median([]int64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("medians = %d and %d, want 2 and 3", odd, even)
	}
}
