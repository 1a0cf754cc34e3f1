package proof

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

const always = math.MaxInt

// A wire lies between one controller and the server. It counts the answers to writes,
// and forces the faults and the timing that production leaves to chance.
type wire struct {
	namespace string

	mu         sync.Mutex
	answers    map[int]int // to writes, by status code
	failures   int         // so many more writes get a 500
	writeDelay time.Duration
	writeHold  *hold // nil while writes pass
	watches    int
	hold       *hold // nil while events flow
	expired    bool  // the next watch gets a 410
}

// A hold keeps what the watches receive from the controller, or its writes from the server.
type hold struct {
	over    chan struct{}
	waiting int
	lost    bool // set before over is closed
}

func newWire(namespace string) *wire { return &wire{namespace: namespace, answers: map[int]int{}} }

func (w *wire) locked(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *wire) failWrites(n int) { w.locked(func() { w.failures = n }) }

func (w *wire) delayWrites(delay time.Duration) { w.locked(func() { w.writeDelay = delay }) }

func (w *wire) holdWrites() { w.locked(func() { w.writeHold = &hold{over: make(chan struct{})} }) }

func (w *wire) holdsAWrite() (held bool) {
	w.locked(func() { held = w.writeHold.waiting > 0 })
	return held
}

func (w *wire) releaseWrites() {
	w.locked(func() {
		close(w.writeHold.over)
		w.writeHold = nil
	})
}

func (w *wire) writesAnswered(code int) func() int {
	return func() (n int) {
		w.locked(func() { n = w.answers[code] })
		return n
	}
}

func (w *wire) watchesOpened() (n int) {
	w.locked(func() { n = w.watches })
	return n
}

func (w *wire) holdEvents() {
	w.locked(func() {
		if w.hold == nil {
			w.hold = &hold{over: make(chan struct{})}
		}
	})
}

func (w *wire) holdsAnEvent() (held bool) {
	w.locked(func() { held = w.hold != nil && w.hold.waiting > 0 })
	return held
}

func (w *wire) releaseEvents() { w.endHold(false) }

// loseEvents breaks the watch and refuses to resume it, as a server does after a long disconnection.
func (w *wire) loseEvents() { w.endHold(true) }

func (w *wire) endHold(lost bool) {
	w.locked(func() {
		w.hold.lost, w.expired = lost, lost
		close(w.hold.over)
		w.hold = nil
	})
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (w *wire) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		request = w.ownWidgetsOnly(request)
		switch {
		case request.Method != http.MethodGet:
			return w.write(next, request)
		case request.URL.Query().Get("watch") == "true":
			return w.watch(next, request)
		}
		return next.RoundTrip(mostRecent(request))
	})
}

// mostRecent keeps a list from being served stale, so that an informer starts with all that the test has made.
func mostRecent(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	query := request.URL.Query()
	query.Del("resourceVersion")
	request.URL.RawQuery = query.Encode()
	return request
}

// ownWidgetsOnly hides the other runs' Widgets, so that managers with cluster-wide caches can share a server.
func (w *wire) ownWidgetsOnly(request *http.Request) *http.Request {
	group := "/apis/" + api.GroupVersion.String()
	if request.URL.Path == group+"/widgets" {
		request = request.Clone(request.Context())
		request.URL.Path = group + "/namespaces/" + w.namespace + "/widgets"
	}
	return request
}

func (w *wire) write(next http.RoundTripper, request *http.Request) (*http.Response, error) {
	var delay time.Duration
	var held *hold
	w.locked(func() {
		if delay, held = w.writeDelay, w.writeHold; held != nil {
			held.waiting++
		}
		if w.failures > 0 {
			w.failures--
			next = refusal(http.StatusInternalServerError, metav1.StatusReasonInternalError)
		}
	})
	if held != nil {
		select {
		case <-request.Context().Done():
		case <-held.over:
		}
	}
	time.Sleep(delay)
	response, err := next.RoundTrip(request)
	if err == nil {
		w.locked(func() { w.answers[response.StatusCode]++ })
	}
	return response, err
}

func (w *wire) watch(next http.RoundTripper, request *http.Request) (*http.Response, error) {
	w.locked(func() {
		if w.expired {
			w.expired = false
			next = refusal(http.StatusGone, metav1.StatusReasonExpired)
		}
	})
	response, err := next.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusOK {
		response.Body = &eventStream{ReadCloser: response.Body, ctx: request.Context(), wire: w}
		w.locked(func() { w.watches++ })
	}
	return response, err
}

// refusal answers in the server's place.
func refusal(code int32, reason metav1.StatusReason) roundTripper {
	return func(request *http.Request) (*http.Response, error) {
		if request.Body != nil {
			defer request.Body.Close()
		}
		answer := httptest.NewRecorder()
		answer.Header().Set("Content-Type", "application/json")
		answer.WriteHeader(int(code))
		err := json.NewEncoder(answer).Encode(metav1.Status{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"},
			Status:   metav1.StatusFailure, Code: code, Reason: reason, Message: "injected failure",
		})
		return answer.Result(), err
	}
}

// An eventStream is the body of a watch.
type eventStream struct {
	io.ReadCloser
	ctx  context.Context
	wire *wire
}

func (s *eventStream) Read(buffer []byte) (int, error) {
	n, err := s.ReadCloser.Read(buffer)
	var current *hold
	s.wire.locked(func() {
		if current = s.wire.hold; current != nil {
			current.waiting++
		}
	})
	if current == nil {
		return n, err
	}
	select {
	case <-s.ctx.Done():
		return 0, s.ctx.Err()
	case <-current.over:
	}
	if current.lost {
		return 0, io.EOF
	}
	return n, err
}
