package framework

import (
	"go/types"
	"strings"
)

// standard covers the standard library and the common packages that extend it.
var standard = library{
	calls: flagDefaults(table{}).
		add("os", "Exit", does(Exit)).
		add("runtime", "Goexit", does(Exit)).
		add("fmt", "Sprintf", does(Format)).
		add("time", "Now Since Until", does(Now)).
		add("time", "ParseDuration", does(ParseDuration)).
		add("time", "AfterFunc", does(Spawn)).
		add("time.Duration", "Round Truncate", does(Pure)).
		add("context", "WithValue", Meaning{Op: IntoContext, Arg: 2, Key: None}).
		add("context.Context", "Value", does(FromContext)).
		add("reflect", "DeepEqual", does(Equal)).
		add("bytes", "Equal", does(Equal)).
		add("strings", "EqualFold", does(Equal)).
		add("maps", "Equal", does(Equal)).
		add("maps", "Clone", does(MergeMaps)).
		add("maps", "Copy", does(CopyMap)).
		add("golang.org/x/exp/maps", "Equal", does(Equal)).
		add("golang.org/x/exp/maps", "Clone", does(MergeMaps)).
		add("golang.org/x/exp/maps", "Copy", does(CopyMap)).
		add("slices", "Equal", does(Equal)).
		add("slices", "Delete DeleteFunc", does(Without)).
		add("slices", "Insert", does(Insert)).
		add("sync.Mutex", "TryLock", does(Admit)).
		add("sync.RWMutex", "TryLock TryRLock", does(Admit)).
		add("sync/atomic.Bool", "Load", does(Admit)).
		add("golang.org/x/sync/semaphore.Weighted", "TryAcquire", does(Admit)).
		add("golang.org/x/time/rate.Limiter", "Allow AllowN", does(Admit)).
		add("k8s.io/client-go/util/flowcontrol.PassiveRateLimiter", "TryAccept", does(Admit)).
		add("sync.Once", "Do", does(Run)).
		add("sync.WaitGroup", "Go", Meaning{Op: Spawn, Detail: LeavesGroup}).
		add("sync.WaitGroup", "Done", Meaning{Op: Fill, Detail: LeavesGroup}).
		add("sync.WaitGroup", "Wait", Meaning{Op: Fill, Detail: AwaitsGroup}).
		add("github.com/google/go-cmp/cmp", "Equal", does(Equal)).
		add("github.com/samber/lo", "ToPtr", does(PointerTo)).
		add("github.com/samber/lo", "Assign", does(MergeMaps)).
		add("github.com/samber/lo", "Without", does(Without)).
		add("k8s.io/utils/ptr", "To", does(PointerTo)).
		add("k8s.io/utils/ptr", "Equal", does(Equal)).
		add("k8s.io/utils/pointer", "Bool BoolPtr String StringPtr Duration", does(PointerTo)).
		add("k8s.io/utils/clock.PassiveClock", "Now Since", does(Now)).
		add("k8s.io/utils/clock.RealClock", "Now Since", does(Now)).
		add("github.com/avast/retry-go", "Do", does(Run)).
		add("github.com/cenkalti/backoff", "Retry RetryNotify", does(Run)).
		add("net/http", "NewRequest", Meaning{Op: Term, Role: HTTPRequest, Arg: 0}).
		add("net/http", "NewRequestWithContext", Meaning{Op: Term, Role: HTTPRequest, Arg: 1}).
		add("net/http.Request", "WithContext Clone", does(Identity)).
		add("net/http", "Get Head", reads).
		add("net/http", "Post PostForm", mutates).
		add("net/http.Client", "Get Head", reads).
		add("net/http.Client", "Post PostForm", mutates).
		add("net", "Dial DialTimeout LookupHost LookupIP LookupCNAME LookupTXT", reads).
		add("net.Dialer", "Dial DialContext", reads).
		add("crypto/tls", "Dial DialWithDialer", reads).
		add("os/exec.Cmd", "Run Output CombinedOutput Start", Meaning{Op: External, Role: Command}).
		add("database/sql.DB", "Exec ExecContext", executes).
		add("database/sql.DB", "Query QueryContext Ping PingContext Begin BeginTx", reads).
		add("database/sql.Conn", "ExecContext", executes).
		add("database/sql.Conn", "QueryContext PingContext", reads).
		add("database/sql.Tx", "Exec ExecContext", executes).
		add("database/sql.Tx", "Commit", commits).
		add("database/sql.Tx", "Query QueryContext", reads).
		add("database/sql.Row", "Scan", readsRow).
		add("database/sql.Rows", "Scan", scansRow).
		add("github.com/jackc/pgx.Conn", "Exec", executes).
		add("github.com/jackc/pgx.Tx", "Exec", executes).
		add("github.com/jackc/pgx.Tx", "Commit", commits).
		add("github.com/jackc/pgx/pgxpool.Pool", "Exec", executes).
		add("github.com/jackc/pgx/pgxpool.Conn", "Exec", executes).
		add("github.com/jackc/pgx.Row", "Scan", readsRow).
		add("github.com/jackc/pgx.Rows", "Scan", scansRow),
	shape: func(callee Callee) (Meaning, bool) {
		// Any Do(*http.Request) is an HTTP client; the request's method says whether it mutates.
		if callee.Name() == "Do" || callee.Name() == "RoundTrip" {
			if request := findParam(callee.Func, isNamed("net/http.Request")); request != None {
				return Meaning{Op: External, Role: HTTPRequest, Arg: request, Traits: Guessed}, true
			}
		}
		if callee.Name() == "Now" && isTime(result(callee.Func, 0)) {
			return Meaning{Op: Now, Traits: Guessed}, true
		}
		return Meaning{}, false
	},
}

var (
	reads   = Meaning{Op: External, Arg: None}
	mutates = Meaning{Op: External, Arg: None, Traits: Mutates}
	// The text of a statement may show that it does less.
	executes = Meaning{Op: External, Role: Statement, Arg: None, Traits: Mutates}
	// A commit does again only what its statements do.
	commits = Meaning{Op: External, Role: Commit, Arg: None, Traits: Mutates | Repeatable}
	// The error of a query for one row shows only when that is scanned.
	readsRow = Meaning{Op: External, Arg: None, Traits: Scans}
	scansRow = Meaning{Op: Fill, Traits: Scans}
)

// IsSafeMethod reports whether an HTTP method changes nothing.
func IsSafeMethod(method string) bool {
	return method == "" || method == "GET" || method == "HEAD" || method == "OPTIONS"
}

// IsMutatingSubcommand reports whether a word on a command line says, by convention, that the command changes something.
func IsMutatingSubcommand(word string) bool { return mutatingSubcommands[word] }

var mutatingSubcommands = words("apply create delete del destroy install purge reload remove restart rm start stop uninstall upgrade")

// IsRandom reports whether a function, given its qualified name, draws a random number.
func IsRandom(callee string) bool {
	return strings.Contains(callee, "math/rand") || strings.HasPrefix(callee, "crypto/rand.") || strings.HasPrefix(callee, machinery+"/util/rand.")
}

// AbsoluteValue is the function that drops the sign of a number.
const AbsoluteValue = "math.Abs"

// DurationType is the name of time.Duration.
const DurationType = "time.Duration"

var timeOperators = map[string]string{
	"After": ">", "Before": "<", "Sub": "-", "Until": "-", "Add": "+", "NewTime": "+", "UTC": "+", "Local": "+",
	"Unix": "+", "UnixNano": "+", "UnixMilli": "+", "Seconds": "+", "Minutes": "+", "Hours": "+", "Milliseconds": "+",
	"Round": "+", "Truncate": "+",
}

// TimeOperator returns the operator that a function on times or durations stands for, or "".
func TimeOperator(name string) string { return timeOperators[name] }

// IsRounding reports whether a method on times gives one result for many of them.
func IsRounding(name string) bool { return name == "Round" || name == "Truncate" }

// LeavesGroup is the Detail of a call by which a goroutine's end is made known, and AwaitsGroup that of one which waits for such ends.
const (
	LeavesGroup = "leaves group"
	AwaitsGroup = "awaits group"
)

// IsClock recognises a function value that may stand in for time.Now, so that a test can set the time.
func IsClock(signature *types.Signature) bool {
	results := signature.Results()
	return signature.Params().Len() == 0 && results.Len() == 1 && isTime(results.At(0).Type())
}

var isTime = isNamed("time.Time")
