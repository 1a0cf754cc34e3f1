module reconciler.io/runtime

go 1.26.0
