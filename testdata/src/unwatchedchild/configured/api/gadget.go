// Package api holds an apply configuration that names no Go type, as those of custom kinds may.
package api

type GadgetApplyConfiguration struct {
	Kind, Name string
	Labels     map[string]string
}

func Gadget(name, namespace string) *GadgetApplyConfiguration {
	return new(GadgetApplyConfiguration).WithKind("Gadget").WithName(name)
}

func (b *GadgetApplyConfiguration) IsApplyConfiguration() {}

func (b *GadgetApplyConfiguration) WithKind(kind string) *GadgetApplyConfiguration {
	b.Kind = kind
	return b
}

func (b *GadgetApplyConfiguration) WithName(name string) *GadgetApplyConfiguration {
	b.Name = name
	return b
}

func (b *GadgetApplyConfiguration) WithLabels(labels map[string]string) *GadgetApplyConfiguration {
	b.Labels = labels
	return b
}
