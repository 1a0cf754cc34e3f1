// Package v1 defines the Backup resource.
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of Backup.
var GroupVersion = schema.GroupVersion{Group: "backup.example.com", Version: "v1"}

// AddToScheme registers Backup.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Backup{}, &BackupList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// BackupSpec says which database to dump.
type BackupSpec struct {
	// Image is the container image that makes the dump.
	Image string `json:"image"`
	// CredentialsSecret names the Secret that holds the database's address and password.
	CredentialsSecret string `json:"credentialsSecret"`
}

// BackupStatus says how far the dump has got.
type BackupStatus struct {
	Completed bool `json:"completed,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Backup is one dump of a database.
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupSpec   `json:"spec"`
	Status BackupStatus `json:"status,omitzero"`
}

// +kubebuilder:object:root=true

// BackupList is a list of Backups.
type BackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Backup `json:"items"`
}

// DeepCopy copies a Backup.
func (b *Backup) DeepCopy() *Backup {
	copied := *b
	copied.ObjectMeta = *b.ObjectMeta.DeepCopy()
	return &copied
}

// DeepCopyObject makes Backup a runtime.Object.
func (b *Backup) DeepCopyObject() runtime.Object { return b.DeepCopy() }

// DeepCopyObject makes BackupList a runtime.Object.
func (l *BackupList) DeepCopyObject() runtime.Object {
	meta := l.ListMeta
	copied := &BackupList{TypeMeta: l.TypeMeta, ListMeta: *meta.DeepCopy()}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopy())
	}
	return copied
}
