.PHONY: golangci-lint gopls e2e

golangci-lint:
	go -C plugin/golangci-lint build -o ../../bin/golangci-lint .

gopls: build
	bin/reconcilelint build-gopls -o bin/gopls

# Needs git, pre-commit, actionlint and shellcheck on the PATH. E2E_FLAGS goes to go test.
e2e: build golangci-lint gopls
	go -C test/e2e test -count=1 -timeout 60m $(E2E_FLAGS) ./...
