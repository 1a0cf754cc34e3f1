.PHONY: vet lint tidy check-tidy test-race test-tools

# Fixtures are wrong on purpose, so their modules are left out.
MODULES = $(patsubst %/,%,$(dir $(shell find . -name go.mod -not -path '*/testdata/*' -not -path './.*' | sort)))
in_each_module = @failed=; for module in $(MODULES); do echo "$$module: $(1)"; (cd $$module && $(1)) || failed=1; done; test -z "$$failed"

GOLANGCI_LINT ?= $(CURDIR)/bin/golangci-lint

vet:
	$(call in_each_module,go vet ./...)

lint: $(if $(filter file,$(origin GOLANGCI_LINT)),golangci-lint)
	$(call in_each_module,'$(GOLANGCI_LINT)' run --allow-serial-runners ./...)

# The nested modules replace the root one, so a new dependency there changes their go.sum too.
tidy:
	$(call in_each_module,go mod tidy)

check-tidy:
	$(call in_each_module,go mod tidy -diff)

# -short leaves out the tests that load the Kubernetes libraries. Without GORACE each run of the command would end with a second's sleep.
test-race:
	GORACE=atexit_sleep_ms=0 go test -race -short -timeout 30m ./...

test-tools:
	go -C tools test ./...
