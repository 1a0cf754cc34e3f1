.PHONY: bench growth

# BENCH_FLAGS and GROWTH_FLAGS take the flags that docs/benchmarks.md lists.
bench: build golangci-lint gopls
	@test -n "$(DIR)" || { echo "usage: make bench DIR=MODULE [BENCH_FLAGS=...]" >&2; exit 2; }
	go -C tools build -o ../bin/ ./bench honnef.co/go/tools/cmd/staticcheck
	bin/bench -dir "$(DIR)" $(BENCH_FLAGS)

growth: build
	go -C tools build -o ../bin/ ./growth
	bin/growth $(GROWTH_FLAGS)
