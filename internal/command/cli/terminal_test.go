package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsAfterASecondAndIsWiped(t *testing.T) {
	const line = "reconcilelint: 3 of 9 packages"
	for duration, want := range map[time.Duration]string{
		950 * time.Millisecond:  "",
		1050 * time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			meter := startProgress(&screen, true)
			meter.advance(3, 9)
			time.Sleep(duration)
			meter.stop()
			if screen.String() != want {
				t.Errorf("after %v: got %q, want %q", duration, screen.String(), want)
			}
		})
	}
}
