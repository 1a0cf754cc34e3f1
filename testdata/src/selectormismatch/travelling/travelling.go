// Package travelling has selectors that reach the manager by way of fields, slices and maps.
package travelling

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widget"})

type filled struct{ client.Client }

func (r *filled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func narrow(byObject map[client.Object]cache.ByObject, selector labels.Selector, kinds ...client.Object) {
	for _, kind := range kinds {
		byObject[kind] = cache.ByObject{Label: selector}
	}
}

func Filled(config *rest.Config) error {
	byObject := map[client.Object]cache.ByObject{}
	narrow(byObject, mine, &corev1.Secret{}, &corev1.Service{})
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: byObject}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&filled{mgr.GetClient()})
}

type fields struct{ client.Client }

func (r *fields) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

type settings struct {
	labels map[string]string
	kinds  []client.Object
}

func (s *settings) complete() {
	s.labels = make(map[string]string)
	s.labels["app"] = "widget"
	s.kinds = append(s.kinds, &corev1.Secret{})
}

func (s settings) apply(options *ctrl.Options) {
	options.Cache.ByObject = make(map[client.Object]cache.ByObject, len(s.kinds))
	for i := range s.kinds {
		options.Cache.ByObject[s.kinds[i]] = cache.ByObject{Label: labels.SelectorFromSet(s.labels)}
	}
}

func Fields(config *rest.Config) error {
	var s settings
	var options ctrl.Options
	s.complete()
	s.apply(&options)
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&fields{mgr.GetClient()})
}

type table struct{ client.Client }

func (r *table) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.Service{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Service{})
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

type rule struct {
	kind     client.Object
	selector labels.Selector
}

func fromTable() map[client.Object]cache.ByObject {
	byObject := map[client.Object]cache.ByObject{}
	for _, row := range []rule{{&corev1.Secret{}, mine}, {&corev1.Service{}, labels.Everything()}} {
		byObject[row.kind] = cache.ByObject{Label: row.selector}
	}
	return byObject
}

func Table(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: fromTable()}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&table{mgr.GetClient()})
}

type entries struct{ client.Client }

func (r *entries) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.Service{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Service{})
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func Entries(config *rest.Config) error {
	byObject := map[client.Object]cache.ByObject{}
	table := []struct {
		kind    client.Object
		options cache.ByObject
	}{{kind: &corev1.Service{}}, {&corev1.Secret{}, cache.ByObject{Label: mine}}}
	for _, row := range table {
		byObject[row.kind] = row.options
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: byObject}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&entries{mgr.GetClient()})
}

type merged struct{ client.Client }

func (r *merged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.Service{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Service{})
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func secrets() map[client.Object]cache.ByObject {
	return map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: mine}}
}

func Merged(config *rest.Config) error {
	byObject := map[client.Object]cache.ByObject{&corev1.Service{}: {}}
	maps.Copy(byObject, secrets())
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: byObject}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&merged{mgr.GetClient()})
}

type ranged struct{ client.Client }

func (r *ranged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.Service{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Service{})
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func Ranged(config *rest.Config) error {
	byObject := map[client.Object]cache.ByObject{}
	for kind, selector := range map[client.Object]labels.Selector{&corev1.Secret{}: mine, &corev1.Service{}: labels.Everything()} {
		byObject[kind] = cache.ByObject{Label: selector}
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: byObject}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&ranged{mgr.GetClient()})
}

type options struct{ client.Client }

func (r *options) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.Service{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Service{})
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func withSelector(kind client.Object, selector labels.Selector) func(*cache.Options) {
	return func(options *cache.Options) {
		if options.ByObject == nil {
			options.ByObject = map[client.Object]cache.ByObject{}
		}
		options.ByObject[kind] = cache.ByObject{Label: selector}
	}
}

func cacheOptions(edits ...func(*cache.Options)) (options cache.Options) {
	for _, edit := range edits {
		edit(&options)
	}
	return options
}

func Options(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cacheOptions(withSelector(&corev1.Secret{}, mine), withSelector(&corev1.Service{}, labels.Everything()))})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&options{mgr.GetClient()})
}

type requirements struct{ client.Client }

func (r *requirements) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `creates a Secret without the label app`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func requireAll(keys ...string) labels.Selector {
	selector := labels.NewSelector()
	var requirements []labels.Requirement
	for _, key := range keys {
		requirement, _ := labels.NewRequirement(key, "exists", nil)
		requirements = append(requirements, *requirement)
	}
	return selector.Add(requirements...)
}

func Requirements(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{DefaultLabelSelector: requireAll("app")}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&requirements{mgr.GetClient()})
}
