package main

import (
	"context"
	"slices"
)

// kind is one way to plant a bug. Each has a file of its own, and an entry in allKinds.
type kind struct {
	name string
	// isWiring says that its sites lie in the code that sets controllers up, and not in a pass.
	isWiring bool
	// plant is offered every node of that code, and returns nil where it has no site.
	plant func(site) *change
	// plantInComments takes its place for a kind whose sites lie between the declarations.
	plantInComments func(*program) []*change
	// sideEffects lists the rules whose new findings tell of something else than the planted bug.
	sideEffects []string
	// explain asks the linter about a mutant that has brought no finding.
	explain func(context.Context, *trial) (account, error)
}

var allKinds = []*kind{swallowError, dropRequeue, removeWatch, filterGeneration, requeueAfterDelete, dropSelector, plainUpdate, dropVerb}

func kindNames() (names []string) {
	for _, k := range allKinds {
		names = append(names, k.name)
	}
	return names
}

func kindsNamed(names []string) ([]*kind, error) {
	for _, name := range names {
		if err := oneOf("kind", name, kindNames()...); err != nil {
			return nil, err
		}
	}
	return keep(allKinds, func(k *kind) bool { return slices.Contains(names, k.name) }), nil
}
