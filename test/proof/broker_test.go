package proof

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

// A testBroker serves one instance over HTTP on loopback. Set onDeprovision before the controller starts.
type testBroker struct {
	url           string
	onDeprovision func()

	unreadyPolls  atomic.Int64 // so many polls find the instance still starting
	failures      atomic.Int64 // so many more requests get a 500
	requests      atomic.Int64
	deprovisioned atomic.Int64
}

func newTestBroker(t *testing.T) *testBroker {
	b := &testBroker{onDeprovision: func() {}}
	listener := httptest.NewServer(b)
	t.Cleanup(listener.Close)
	b.url = listener.URL
	return b
}

func (b *testBroker) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	defer b.requests.Add(1)
	switch {
	case b.failures.Add(-1) >= 0:
		http.Error(w, "injected failure", http.StatusInternalServerError)
	case request.Method == http.MethodDelete:
		b.onDeprovision()
		b.deprovisioned.Add(1)
	default:
		fmt.Fprintf(w, `{"ready": %t}`, b.unreadyPolls.Add(-1) < 0)
	}
}

func (b *testBroker) calls() int { return int(b.requests.Load()) }

func (b *testBroker) deprovisions() int { return int(b.deprovisioned.Load()) }
