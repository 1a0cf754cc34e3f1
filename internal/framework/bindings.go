package framework

// IsBinding reports whether the cluster fills in a field of a built-in kind with the name of an object that is there by then.
func IsBinding(kind Kind, field string) bool {
	return IsBuiltIn(kind) && bindings[kind.Name()+"."+field]
}

var bindings = words(`Pod.Spec.NodeName PersistentVolumeClaim.Spec.VolumeName VolumeAttachment.Spec.NodeName`)
