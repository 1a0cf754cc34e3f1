// Package proof runs a flagged controller and its mended twin for each rule against a real
// kube-apiserver, and observes the harm that the rule claims. Run it with make proof.
package proof
