package nnue

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"sync"

	"inarow.example/inarow/game"
)

var (
	//go:embed five.bin.gz
	fiveFile []byte
	//go:embed caro.bin
	caroFile []byte
	//go:embed profiles.bin
	profilesFile []byte

	five, caro, profiles = newBuiltIn(gzipped(fiveFile)), newBuiltIn(plain(caroFile)), newBuiltIn(plain(profilesFile))
)

// A builtIn is a network that the program has. It is read when it is first used.
type builtIn struct {
	file    func() []byte
	network func() *Network
}

func newBuiltIn(file func() []byte) builtIn {
	return builtIn{file, sync.OnceValue(func() *Network { return must(Parse(file())) })}
}

func plain(file []byte) func() []byte { return func() []byte { return file } }

// gzipped files keep a Gomocup entry within its 8 MB. Unpacking one delays the first search, so freestyle's is plain.
func gzipped(file []byte) func() []byte {
	return func() []byte { return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file))))) }
}

func must[T any](v T, err error) T {
	if err != nil {
		panic("a built-in network: " + err.Error())
	}
	return v
}

// The network of profiles is used for these lengths of line. With longer ones it is worse at building a line from nothing.
const shortestProfiled, longestProfiled = 4, 8

func builtInFor(rules game.Rules) builtIn {
	switch {
	case rules.K < shortestProfiled:
		return builtIn{plain(nil), func() *Network { return nil }}
	case rules.K == K && (rules.Rule == game.Caro || rules.Rule == game.CaroOverline):
		return caro
	case rules.K == K && rules.Rule == game.Freestyle:
		return freestyle
	case rules.K == K && rules.Rule == game.Standard:
		return standard
	case rules.K == K || rules.K > longestProfiled: // longer lines take its class weights
		return five
	}
	return profiles
}

// BuiltIn returns the network that the program has for these rules, or nil.
func BuiltIn(rules game.Rules) *Network { return builtInFor(rules).network() }

// BuiltInFile returns that network's file, which must not be changed.
func BuiltInFile(rules game.Rules) []byte { return builtInFor(rules).file() }
