module example.com/fixtures

go 1.26.0

require (
	github.com/kuadrant/policy-machinery v0.9.0
	sigs.k8s.io/controller-runtime v0.25.3
)
