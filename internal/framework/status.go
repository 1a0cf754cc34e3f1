package framework

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/digest"
)

// HasStatusSubresource reports whether a kind, or the markers on its declaration, show that the
// API server keeps its status apart. Every built-in kind that stores a status does.
func HasStatusSubresource(kind digest.Kind, markers []string) bool {
	return IsBuiltIn(kind) || slices.Contains(markers, "kubebuilder:subresource:status")
}

// StatusWriterMethod selects the status subresource of a controller-runtime client. A clientset
// appends it to the name of the write.
const StatusWriterMethod = "Status"
