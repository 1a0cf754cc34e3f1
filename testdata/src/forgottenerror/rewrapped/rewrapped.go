// Package rewrapped has a bug that is reported here alone, although main follows the pass again with a service.
package rewrapped

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/finalizerequeue/injected"
	"example.com/fixtures/src/forgottenerror/rewrapped/wrapper"
)

type Emptier struct {
	client.Client
	Stores injected.Factory
}

func (e *Emptier) Work(ctx context.Context, widget *api.Widget) error {
	if err := e.Stores.Open().Empty(widget.Name); err != nil {
		return err
	}
	widget.Status.Ready = true
	if err := e.Status().Update(ctx, widget); err != nil { // want `forgottenerror/ownwrite`
		ctrl.LoggerFrom(ctx).Error(err, "saving")
	}
	return nil
}

func (e *Emptier) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&wrapper.Reading{Client: e.Client, Worker: e})
}
