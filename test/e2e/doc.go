// Package e2e tests each way of running reconcilelint against the real programs,
// with the snippets in docs/ as their configuration. Run it with make e2e.
package e2e
