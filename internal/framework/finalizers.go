package framework

import (
	"strings"
)

var removalVerbs = words(`Delete Del Remove Terminate Destroy Deprovision Deregister Unregister Detach Disassociate Release Revoke
	Unbind Uninstall Drop Cancel Purge Cleanup Clean Teardown Decommission Disable Unassign Stop`)

// SuggestsRemoval reports whether a call, known only by its name, takes something away.
func SuggestsRemoval(name string) bool {
	return removalVerbs[leadingVerb(name)] || strings.HasSuffix(name, "Delete") || strings.HasSuffix(name, "Destroy")
}

var creationVerbs = words(`Create Add Insert Register Put Post Upsert Apply Ensure Provision Allocate Launch Install Deploy Grant`)

// SuggestsCreation reports whether a call, known only by its name, makes something that may not be there.
func SuggestsCreation(name string) bool { return creationVerbs[leadingVerb(name)] }

// finalizerDetail says what another module's helper, which writes to the cluster, does to
// the finalizers of the object that it is given.
func finalizerDetail(name string) string {
	switch {
	case !strings.Contains(name, "Finalizer"):
		return ""
	case strings.Contains(name, "NoFinalizer") || strings.Contains(name, "Remove") || SuggestsRemoval(name):
		return RemovesFinalizer
	case strings.Contains(name, "Add") || strings.Contains(name, "Ensure"):
		return AddsFinalizer
	}
	return ""
}

// ownerDetail marks another module's helper that fetches an owner of the object that it is given.
func ownerDetail(name string) string {
	if strings.HasPrefix(name, "GetOwner") || name == clusterOfMember {
		return OwnersField
	}
	return ""
}

// PatchesFinalizers reports whether a string may be, or be a key of, a hand-written patch of the finalizers.
func PatchesFinalizers(text string) bool {
	return text == "finalizers" || strings.Contains(text, `"finalizers"`) || strings.Contains(text, "/metadata/finalizers")
}

// The function that a fix wraps around a Delete.
const (
	IgnoreNotFoundPath    = clientPath
	IgnoreNotFoundPackage = "client"
	IgnoreNotFoundFunc    = "IgnoreNotFound"
)
