# make        builds bin/ttt
# make test   installs what is missing, then lints, vets and tests

GO   ?= go
LINT := $(GO) tool -modfile=tools/go.mod golangci-lint
JS   := tools/js/node_modules/.bin

# Packages that start goroutines also run under the race detector, with -short.
RACE := ./game ./engine ./internal/prove ./internal/web ./internal/gomocup ./internal/opening ./internal/train ./internal/arena/opengame ./internal/terminal ./internal/arena ./internal/arena/blindgame ./internal/sandbox

.PHONY: profile build test tools lint lint-js clean

build:
	$(GO) build -o bin/ttt ./cmd/ttt

test: tools lint
	$(GO) test -pgo=off ./...
	$(GO) test -pgo=off -race -short $(RACE)

tools:
	sh tools/install.sh

lint: lint-js
	$(GO) vet -pgo=off ./...
	GOFLAGS="$$($(GO) env GOFLAGS) -pgo=off" $(LINT) run

lint-js: $(JS)
	$(JS)/tsc -p tools/js
	$(JS)/biome check --error-on-warnings --config-path=tools/js internal/web/static

$(JS): tools/js/package-lock.json
	npm ci --prefix tools/js --ignore-scripts
	touch $@

profile:
	mkdir -p bin
	$(GO) test -trimpath -pgo=off -run='^$$' -bench='Search/(15x15|renju|k=6)' -benchtime=2x -cpuprofile=cmd/ttt/default.pgo -o bin/bench.test ./internal/bench

clean:
	rm -rf bin
