# make        builds bin/ttt
# make test   installs what is missing, then lints, vets and tests
# make site   writes site/, the page as static files that need no server
# make dist   builds the release archives in dist/; TARGETS=linux/amd64 picks some

GO   ?= go
LINT := $(GO) tool -modfile=tools/go.mod golangci-lint
JS   := tools/js/node_modules/.bin
WEB  := internal/ui/web

TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Packages that start goroutines also run under the race detector, with -short, which leaves out long tests on one thread.
RACE := ./game ./engine ./internal/engine/solver ./internal/study/opening ./internal/train ./internal/train/fit \
	./internal/external/blindbot ./internal/external/gomocup ./internal/external/sandbox \
	./internal/arena ./internal/arena/blindgame ./internal/arena/examine ./internal/arena/opengame \
	./internal/ui/api ./internal/ui/match ./internal/ui/terminal/... ./internal/ui/web

.PHONY: profile build site dist test tools test-js test-firefox lint lint-js lint-kernels clean

build:
	$(GO) build -o bin/ ./cmd/ttt

site:
	rm -rf site
	$(GO) run -pgo=off ./internal/ui/site/write site -pgo=cmd/ttt/default.pgo

dist:
	rm -rf dist
	$(GO) run -C tools ./dist .. ../dist $(TARGETS)

test: tools lint test-js
	$(GO) test -pgo=off ./...
	$(GO) test -pgo=off -race -short $(RACE)
	$(GO) test -C tools ./dist
	GOOS=js GOARCH=wasm $(GO) test -pgo=off -trimpath -vet=off -tags simd128 -exec $(CURDIR)/tools/site/go-exec.js -run AllKernels ./internal/engine/nnue
ifeq ($(shell uname -sm),Linux x86_64)
	GOARCH=arm64 $(GO) test -pgo=off -exec qemu-aarch64 ./internal/engine/nnue
endif

test-js:
	node --test $(WEB)/jstest/*.test.js

# Outside `make test`, because it needs Firefox and takes a minute.
FIREFOX ?= firefox-esr
test-firefox: build site
	node --experimental-websocket tools/firefox/jobs.js bin/ttt $(FIREFOX)
	node --experimental-websocket tools/firefox/site.js site $(FIREFOX)

tools:
	sh tools/install.sh

lint: lint-js lint-kernels
	$(GO) vet -pgo=off ./...
	GOFLAGS="$$($(GO) env GOFLAGS) -pgo=off" $(LINT) run
	GOFLAGS="$$($(GO) env GOFLAGS) -pgo=off" $(GO) tool -C tools golangci-lint run ./dist

lint-js: $(JS)
	$(JS)/tsc -p tools/js
	$(JS)/tsc -p tools/js/tsconfig.workers.json
	$(JS)/biome check --error-on-warnings --config-path=tools/js $(WEB)/static $(WEB)/jstest internal/ui/site/files tools/firefox tools/site

KERNELS := $(wildcard internal/*/*/kernel*_amd64.s) internal/ui/site/kernels.wasm
lint-kernels:
	@before=$$(cksum $(KERNELS)) && $(GO) generate $(addprefix ./,$(dir $(KERNELS))) && \
	{ test "$$before" = "$$(cksum $(KERNELS))" || { echo "The kernels differed from what tools/kernels writes, and are now rewritten."; false; }; }

$(JS): tools/js/package-lock.json
	npm ci --prefix tools/js --ignore-scripts
	touch $@

profile:
	mkdir -p bin
	$(GO) test -trimpath -pgo=off -run='^$$' -bench='Search/^(15x15|renju|k=6|k=7)' -benchtime=2x -cpuprofile=bin/new.pgo -o bin/bench.test ./internal/study/bench
	mv bin/new.pgo cmd/ttt/default.pgo

clean:
	rm -rf bin site dist
