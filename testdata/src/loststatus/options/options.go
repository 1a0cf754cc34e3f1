// Package options makes one write in each function, with options that decide what it stores.
package options

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Writer struct {
	client    client.Client
	clientset kubernetes.Interface
}

func (w *Writer) Plain(ctx context.Context, node *corev1.Node) error {
	return w.client.Update(ctx, node, client.FieldOwner("widgets"))
}

func (w *Writer) Option(ctx context.Context, node *corev1.Node) error {
	return w.client.Status().Update(ctx, node, client.FieldOwner("widgets"), client.DryRunAll)
}

func (w *Writer) AppendedOption(ctx context.Context, node *corev1.Node, options []client.CreateOption) error {
	return w.client.Create(ctx, node, append(options, client.DryRunAll)...)
}

func (w *Writer) OptionOnRequest(ctx context.Context, node *corev1.Node, pretend bool) error {
	options := []client.UpdateOption{client.FieldOwner("widgets")}
	if pretend {
		options = append(options, client.DryRunAll)
	}
	return w.client.Update(ctx, node, options...)
}

func (w *Writer) OptionsStruct(ctx context.Context, node *corev1.Node) error {
	return w.client.Status().Update(ctx, node, &client.SubResourceUpdateOptions{
		UpdateOptions: client.UpdateOptions{DryRun: []string{metav1.DryRunAll}},
	})
}

func (w *Writer) ClientsetOptions(ctx context.Context, node *corev1.Node) error {
	_, err := w.clientset.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
	return err
}

func (w *Writer) ClientsetOptionsOnRequest(ctx context.Context, name string, pretend bool) error {
	options := metav1.DeleteOptions{}
	if pretend {
		options.DryRun = []string{metav1.DryRunAll}
	}
	return w.clientset.CoreV1().Nodes().Delete(ctx, name, options)
}

func (w *Writer) WrappedClient(ctx context.Context, node *corev1.Node) error {
	return client.WithFieldOwner(client.NewDryRunClient(w.client), "widgets").SubResource("status").Update(ctx, node)
}

func (w *Writer) ClientOnRequest(ctx context.Context, node *corev1.Node, pretend bool) error {
	c := w.client
	if pretend {
		c = client.NewDryRunClient(c)
	}
	return c.Update(ctx, node)
}

func (w *Writer) ClientOptions(ctx context.Context, config *rest.Config, node *corev1.Node) error {
	c, err := client.New(config, client.Options{DryRun: new(true)})
	if err != nil {
		return err
	}
	_, err = controllerutil.CreateOrUpdate(ctx, c, node, func() error { return nil })
	return err
}

func (w *Writer) NamedSubresource(ctx context.Context, pod *corev1.Pod) error {
	return w.client.SubResource("resize").Update(ctx, pod)
}

func (w *Writer) UnknownSubresource(ctx context.Context, pod *corev1.Pod, name string) error {
	return w.client.SubResource(name).Update(ctx, pod)
}

func (w *Writer) ClientsetSubresource(ctx context.Context, name string, patch []byte) error {
	_, err := w.clientset.CoreV1().Pods("default").Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{}, "resize")
	return err
}

func (w *Writer) Finalize(ctx context.Context, namespace *corev1.Namespace) error {
	_, err := w.clientset.CoreV1().Namespaces().Finalize(ctx, namespace, metav1.UpdateOptions{})
	return err
}

func (w *Writer) PatchStatus(ctx context.Context, name string, patch []byte) error {
	_, err := w.clientset.CoreV1().Nodes().PatchStatus(ctx, name, patch)
	return err
}
