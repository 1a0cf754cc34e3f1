.PHONY: build test lint demo

# The go command records no commit in a linked work tree.
COMMIT = $(shell test -e .git && git describe --always --dirty --abbrev=40 --exclude='*')

build:
	go build -ldflags "-X github.com/reconcilelint/reconcilelint/internal/command/cli.commit=$(COMMIT)" -o bin/reconcilelint ./cmd/reconcilelint

test:
	go test -timeout 45m ./...

include $(wildcard make/*.mk)
