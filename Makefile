GO ?= go
BENCH ?= .
FUZZTIME ?= 1m
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
# Only the packages that an engine imports are built for WebAssembly.
WEB_PLATFORMS = js/wasm wasip1/wasm
ENGINE_PACKAGES = ./resolver/... ./objects/...

.PHONY: build test test-web bench fuzz cross dist vsix

# cfgtool needs no C. With cgo, the flag library links the C library, which adds 0.7 ms to each start.
build:
	CGO_ENABLED=0 $(GO) build -o bin/ ./cmd/cfgtool

test:
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	$(GO) vet ./...
	$(GO) tool staticcheck ./...
	@command -v nvim >/dev/null || echo "There is no nvim on the PATH, so the Neovim test is skipped."
	$(GO) test -race ./...

# Go's WebAssembly runtime has little room for the environment, so Node gets only what it needs.
test-web:
	@command -v node >/dev/null || { echo "test-web needs node on the PATH"; exit 1; }
	GOOS=js GOARCH=wasm $(GO) test $(ENGINE_PACKAGES) \
		-exec "env -i '$$(command -v node)' --stack-size=8192 '$$($(GO) env GOROOT)/lib/wasm/wasm_exec_node.js'"

bench:
	$(GO) test ./bench -run '^$$' -bench '$(BENCH)' $(BENCHFLAGS)

# go test runs one fuzz target at a time.
fuzz:
	@set -e; for package in $$($(GO) list ./...); do \
		for target in $$($(GO) test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			$(GO) test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME); \
		done; \
	done

cross:
	@set -e; for platform in $(PLATFORMS); do \
		echo "$$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} $(GO) build -trimpath ./...; \
	done
	@set -e; for platform in $(WEB_PLATFORMS); do \
		echo "$$platform"; \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} $(GO) build -trimpath $(ENGINE_PACKAGES); \
	done

dist:
	GO="$(GO)" scripts/dist.sh $(PLATFORMS)

vsix:
	GO="$(GO)" editors/vscode/scripts/package.sh $(PLATFORMS)
