.PHONY: docs

# The test that finds the pages under docs/rules stale also writes them.
docs:
	go test ./analyzers -count=1 -run '^TestDocs' -update
