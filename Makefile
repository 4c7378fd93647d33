# make        builds bin/ttt
# make test   installs what is missing, then lints, vets and tests

GO   ?= go
LINT := $(GO) tool -modfile=tools/go.mod golangci-lint

# Packages that start goroutines also run under the race detector, with -short.
RACE := ./game

.PHONY: build test tools lint clean

build:
	$(GO) build -o bin/ttt ./cmd/ttt

test: tools lint
	$(GO) test -pgo=off ./...
	$(GO) test -pgo=off -race -short $(RACE)

tools:
	sh tools/install.sh

lint:
	$(GO) vet -pgo=off ./...
	GOFLAGS="$$($(GO) env GOFLAGS) -pgo=off" $(LINT) run

clean:
	rm -rf bin
