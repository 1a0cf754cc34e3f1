package framework

import "strings"

// Fields that set a resync period, in a manager's, a cache's, an informer's and a handler's options.
const (
	SyncPeriodField   = "SyncPeriod"
	ResyncPeriodField = "ResyncPeriod"
)

// Fields of a client's cache options.
const (
	ReaderField         = "Reader"
	ReadYourWritesField = "EnableReadYourWritesConsistency"
)

// SkipConsistencyField, in the options of one request, leaves it out of read-your-writes.
const SkipConsistencyField = "DisableReadYourWritesConsistency"

// ReaderType is the interface in which a manager hands out its uncached reader.
const ReaderType = clientPath + ".Reader"

// timers lists the functions that repeat work, or let a loop do so, at the interval among their arguments.
var timers = table{}.
	add("time", "NewTicker Tick", does(Pure)).
	add("k8s.io/utils/clock.Clock", "Tick", does(Pure)).
	add("k8s.io/utils/clock.WithTicker", "NewTicker", does(Pure)).
	add(machinery+"/util/wait", `Until UntilWithContext Forever NonSlidingUntil NonSlidingUntilWithContext JitterUntil
		JitterUntilWithContext BackoffUntil PollUntilContextCancel PollUntil PollImmediateUntil PollInfinite PollImmediateInfinite`, does(Pure))

// pauses lists the functions that make a timer of a loop.
var pauses = table{}.add("time", "Sleep After NewTimer", does(Pure))

// IsTimer reports whether a call repeats work at an interval, given whether it lies in a loop.
func IsTimer(qualified string, inLoop bool) bool {
	name := tableKey(qualified)
	_, isTimer := timers[name]
	_, isPause := pauses[name]
	return isTimer || isPause && inLoop
}

// flagDefaults has the functions that give a duration flag its default. Arg is the variable, if
// the flag is given one; the default is the argument before the usage text.
func flagDefaults(t table) table {
	// A period may be given as text, or as a number of some unit.
	const filling, making = "DurationVar DurationVarP StringVar StringVarP IntVar IntVarP Int64Var Int64VarP", "Duration DurationP String StringP Int IntP Int64 Int64P"
	for _, path := range []string{"flag", "github.com/spf13/pflag"} {
		t.add(path, filling, on(FlagDefault, 0)).
			add(path+".FlagSet", filling, on(FlagDefault, 1)).
			add(path, making, on(FlagDefault, None)).
			add(path+".FlagSet", making, on(FlagDefault, None))
	}
	return t
}

// DefaultIn returns the default that a line of a field's comment gives it, if the line is such a marker.
func DefaultIn(line string) (text string, ok bool) {
	for _, marker := range []string{"+kubebuilder:default:=", "+kubebuilder:default=", "+default="} {
		if text, ok = strings.CutPrefix(strings.TrimSpace(line), marker); ok {
			return strings.Trim(text, `"`), true
		}
	}
	return "", false
}

// IsClientType reports whether a named type is one through which a helper reads the cluster.
func IsClientType(name string) bool {
	return name == clientPath+".Client" || name == ReaderType || IsClientset(name)
}

// IsClientset reports whether a named type is one of client-go's clients, which have no cache.
func IsClientset(name string) bool {
	return name == "k8s.io/client-go/kubernetes.Interface" || name == "k8s.io/client-go/kubernetes.Clientset" || name == "k8s.io/client-go/dynamic.Interface"
}

// Sleeps reports whether a function, given by its qualified name, lets some time pass within a loop.
func Sleeps(function string) bool { return function == "time.Sleep" || function == "time.After" }
