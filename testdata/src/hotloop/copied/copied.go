// Package copied stores a struct that is assigned back and forth, so that the ways to each of its fields multiply.
package copied

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Tree struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status TreeStatus
}

func (t *Tree) DeepCopyObject() runtime.Object { copied := *t; return &copied }

type TreeStatus struct {
	Root *Node
	Seen metav1.Time
}

type Node struct{ A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P *Node }

func (n Node) rotated() Node {
	return Node{n.B, n.C, n.D, n.E, n.F, n.G, n.H, n.I, n.J, n.K, n.L, n.M, n.N, n.O, n.P, n.A}
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var tree Tree
	if err := r.Get(ctx, req.NamespacedName, &tree); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	root := &Node{}
	*root = Node{root, root, root, root, root, root, root, root, root, root, root, root, root, root, root, root}
	*root = root.rotated()
	*root = root.rotated().rotated()
	*root = root.rotated().rotated().rotated()
	tree.Status.Root = root
	tree.Status.Seen = metav1.Now() // want `writes the current time to the Tree's Status.Seen on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &tree)
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Tree{}).Complete(r)
}
