.PHONY: proof proof-assets

# Where kube-apiserver and etcd are installed when KUBEBUILDER_ASSETS is not set.
PROOF_PREFIX ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/reconcilelint-proof

# The tests mostly wait, so they all run at once. PROOF_FLAGS goes to go test.
proof: proof-assets build
	KUBEBUILDER_ASSETS="$$(cd "$${KUBEBUILDER_ASSETS:-$(PROOF_PREFIX)/bin}" && pwd)" go -C test/proof test -count=1 -parallel 32 -timeout 30m $(PROOF_FLAGS) .

proof-assets:
	@assets="$${KUBEBUILDER_ASSETS:-$(PROOF_PREFIX)/bin}"; \
	if [ -x "$$assets/kube-apiserver" ] && [ -x "$$assets/etcd" ]; then \
		exit 0; \
	elif [ -n "$$KUBEBUILDER_ASSETS" ]; then \
		echo "KUBEBUILDER_ASSETS is $$assets, which does not hold both kube-apiserver and etcd" >&2; exit 2; \
	elif ! command -v micromamba >/dev/null; then \
		echo "make proof needs kube-apiserver and etcd: set KUBEBUILDER_ASSETS to their folder, or install micromamba and it will fetch them" >&2; exit 2; \
	fi; \
	echo "installing kube-apiserver and etcd in $(PROOF_PREFIX)"; \
	micromamba create --yes --quiet --prefix "$(PROOF_PREFIX)" --override-channels --channel conda-forge kubernetes-server=1.34 etcd
