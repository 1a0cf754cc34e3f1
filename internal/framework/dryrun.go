package framework

import "slices"

// DryRunField is a list of stages in the options of a write, and a flag in those of a client.
const DryRunField = "DryRun"

// DryRunAll is the stage that makes the API server store nothing.
const DryRunAll = "All"

// InnerOptionsFields are where the options of a write to a subresource embed the plain ones.
var InnerOptionsFields = []string{"CreateOptions", "UpdateOptions", "PatchOptions", "ApplyOptions"}

// WrapsClient reports whether a function returns a client that sends its requests through the first argument.
func WrapsClient(callee string) bool {
	return slices.Contains([]string{
		clientPath + ".WithFieldOwner", clientPath + ".WithFieldValidation", clientPath + ".NewNamespacedClient",
	}, callee)
}
