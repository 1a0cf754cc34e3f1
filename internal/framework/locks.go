package framework

import "strings"

// Locking is what a call does to a lock.
type Locking uint8

// The values of Locking.
const (
	NoLocking Locking = iota
	Locks
	Unlocks
)

var lockings = map[string]Locking{
	"(*sync.Mutex).Lock": Locks, "(*sync.Mutex).TryLock": Locks, "(*sync.Mutex).Unlock": Unlocks,
	"(*sync.RWMutex).Lock": Locks, "(*sync.RWMutex).TryLock": Locks, "(*sync.RWMutex).Unlock": Unlocks,
	"(*sync.RWMutex).RLock": Locks, "(*sync.RWMutex).TryRLock": Locks, "(*sync.RWMutex).RUnlock": Unlocks,
	"(sync.Locker).Lock": Locks, "(sync.Locker).Unlock": Unlocks,
	"(k8s.io/utils/keymutex.KeyMutex).LockKey": Locks, "(k8s.io/utils/keymutex.KeyMutex).UnlockKey": Unlocks,
	"(*golang.org/x/sync/semaphore.Weighted).Acquire": Locks, "(*golang.org/x/sync/semaphore.Weighted).TryAcquire": Locks,
	"(*golang.org/x/sync/semaphore.Weighted).Release": Unlocks,
}

// LockingOf takes the qualified name of a function.
func LockingOf(function string) Locking { return lockings[function] }

// GuardsMemory reports whether a function, given its qualified name, is one through which goroutines share memory.
func GuardsMemory(function string) bool {
	return LockingOf(function) == Locks || strings.HasPrefix(function, "(*sync.Map).") || strings.Contains(function, "sync/atomic.")
}
