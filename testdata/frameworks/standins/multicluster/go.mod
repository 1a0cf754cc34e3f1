module sigs.k8s.io/multicluster-runtime

go 1.26.0
