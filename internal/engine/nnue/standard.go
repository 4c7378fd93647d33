//go:build !js

package nnue

import _ "embed"

//go:embed standard.bin
var standardFile []byte

var standard = newBuiltIn(standardFile)
