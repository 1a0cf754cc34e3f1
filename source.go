// Package reconcilelint carries the source of the rules. The analyzers themselves are in package analyzers.
package reconcilelint

import "embed"

// Source is what build-gopls compiles into gopls. Because it travels in the binary,
// the editor gets exactly the rules of the command, however that was installed.
//
//go:embed go.mod go.sum analyzers internal
var Source embed.FS
