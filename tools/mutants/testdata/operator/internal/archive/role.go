package archive

// The second marker repeats a verb of the first, which is therefore no site.
// +kubebuilder:rbac:groups=backup.example.com,resources=backups,verbs=get;list;watch;update
// +kubebuilder:rbac:groups=backup.example.com,resources=backups;backups/status,verbs=update
// +kubebuilder:rbac:groups=core;batch,resources=*,verbs=*
