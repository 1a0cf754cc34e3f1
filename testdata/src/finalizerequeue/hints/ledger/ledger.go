// Package ledger declares calls whose names do not tell what they do.
package ledger

import (
	"context"

	"example.com/fixtures/src/cloud"
)

type Ledger interface {
	//reconcilelint:external
	Settle(account string) error

	//reconcilelint:idempotent
	DeleteAccount(ctx context.Context, account string) error
}

// Stop is safe to repeat.
//
//reconcilelint:idempotent
func Stop(ctx context.Context, machines *cloud.Client, id string) error {
	return machines.Resize(ctx, id, 0)
}
