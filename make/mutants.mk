.PHONY: mutants

# MUTANTS_FLAGS takes the flags that `go -C tools run ./mutants -h` lists.
mutants: build
	@test -n "$(CLONES)" || { echo "usage: make mutants CLONES=DIR [WORK=DIR] [MUTANTS_FLAGS=...]" >&2; exit 2; }
	go -C tools build -o ../bin/mutants ./mutants
	bin/mutants -linter bin/reconcilelint -clones "$(CLONES)" $(if $(WORK),-work "$(WORK)") $(MUTANTS_FLAGS)
