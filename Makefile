GO ?= go
BENCH ?= .
FUZZTIME ?= 1m

.PHONY: build test bench fuzz

build:
	$(GO) build -o bin/ ./cmd/cfgtool

test:
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	$(GO) vet ./...
	$(GO) tool staticcheck ./...
	$(GO) test -race ./...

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
