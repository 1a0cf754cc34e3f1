.PHONY: demo

# The example has bugs on purpose, so its findings do not fail the target.
demo: build
	go -C examples/operator mod download
	bin/reconcilelint -C examples/operator -fail-on never ./...
