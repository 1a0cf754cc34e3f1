.PHONY: build test lint demo

build:
	go build -o bin/reconcilelint ./cmd/reconcilelint

test:
	go test -timeout 45m ./...

include $(wildcard make/*.mk)
