//go:build !js

package nnue

import _ "embed"

// These go on from five, each under one rule.
var (
	//go:embed freestyle.bin
	freestyleFile []byte
	//go:embed standard.bin.gz
	standardFile []byte

	freestyle, standard = newBuiltIn(plain(freestyleFile)), newBuiltIn(gzipped(standardFile))
)
