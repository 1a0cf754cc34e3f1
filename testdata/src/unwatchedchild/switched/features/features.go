// Package features holds the switches that a command sets.
package features

var (
	Services = false
	Tier     = ""
)
