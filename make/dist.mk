.PHONY: dist

DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# git archive packs both formats, with the commit's time, so the same commit gives the same archives.
dist:
	@set -eu; \
	version=$$(git describe --tags --always --dirty); \
	stage=$$(mktemp -d); trap 'rm -rf "$$stage"' EXIT; \
	mkdir -p "$(DIST)"; rm -f "$(DIST)"/reconcilelint_*.tar.gz "$(DIST)"/reconcilelint_*.zip; \
	for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=reconcilelint_$${version}_$${os}_$$arch; \
		if [ $$os = windows ]; then binary=reconcilelint.exe; format=zip; else binary=reconcilelint; format=tar.gz; fi; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags "-s -w -X github.com/reconcilelint/reconcilelint/internal/command/cli.version=$$version" -o "$$stage/$$binary" ./cmd/reconcilelint; \
		git archive --prefix=$$name/ --add-file="$$stage/$$binary" -o "$(DIST)/$$name.$$format" HEAD $(wildcard LICENSE README.md docs); \
		echo "$(DIST)/$$name.$$format"; \
	done; \
	cd "$(DIST)"; \
	if command -v sha256sum >/dev/null; then sha256sum reconcilelint_*; else shasum -a 256 reconcilelint_*; fi > SHA256SUMS
