package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// Reconcile is a reconcile function, or one turn of a worker, joined to its controller.
type Reconcile struct {
	pkg   *Package
	model *model.Reconcile
}

// Subject names the reconciled object in a message.
func (r *Reconcile) Subject() string { return r.model.Subject() }
