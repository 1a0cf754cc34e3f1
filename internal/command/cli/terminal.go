package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func wantsColour(w io.Writer) bool {
	// The old Windows console prints escape sequences as they are.
	understood := runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "" || os.Getenv("TERM") != ""
	return understood && os.Getenv("NO_COLOR") == "" && isTerminal(w)
}

// progress keeps one line up to date on a terminal, once a run has taken a second.
type progress struct {
	text          atomic.Value
	stopped, gone chan struct{}
}

func startProgress(w io.Writer, visible bool) *progress {
	p := &progress{stopped: make(chan struct{}), gone: make(chan struct{})}
	p.show("finding packages")
	if visible {
		go p.draw(w, time.Second)
	} else {
		close(p.gone)
	}
	return p
}

func (p *progress) show(text string) { p.text.Store(text) }

func (p *progress) advance(done, total int) { p.show(fmt.Sprintf("%d of %d packages", done, total)) }

// stop returns when the line has been wiped.
func (p *progress) stop() {
	close(p.stopped)
	<-p.gone
}

func (p *progress) draw(w io.Writer, delay time.Duration) {
	const interval = 100 * time.Millisecond
	defer close(p.gone)
	for width := 0; ; delay = interval {
		select {
		case <-p.stopped:
			if width > 0 {
				fmt.Fprintf(w, "\r%*s\r", width, "")
			}
			return
		case <-time.After(delay):
			line := fmt.Sprint("reconcilelint: ", p.text.Load())
			width = max(width, len(line))
			fmt.Fprintf(w, "\r%-*s", width, line)
		}
	}
}
