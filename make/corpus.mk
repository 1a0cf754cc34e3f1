.PHONY: corpus

# CORPUS_FLAGS takes the flags that `go -C tools run ./corpus -h` lists.
corpus: build
	@test -n "$(CLONES)" || { echo "usage: make corpus CLONES=DIR [WORK=DIR] [CORPUS_FLAGS=...]" >&2; exit 2; }
	go -C tools build -o ../bin/corpus ./corpus
	bin/corpus -linter bin/reconcilelint -clones "$(CLONES)" $(if $(WORK),-work "$(WORK)") $(CORPUS_FLAGS)
