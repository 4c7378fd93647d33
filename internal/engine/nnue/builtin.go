package nnue

import (
	_ "embed"
	"sync"

	"inarow.example/inarow/game"
)

var (
	//go:embed five.bin
	fiveFile []byte
	//go:embed caro.bin
	caroFile []byte
	//go:embed profiles.bin
	profilesFile []byte

	five, caro, profiles = newBuiltIn(fiveFile), newBuiltIn(caroFile), newBuiltIn(profilesFile)
)

// A builtIn is a network that the program has. It is read when it is first used.
type builtIn struct {
	file    []byte
	network func() *Network
}

func newBuiltIn(file []byte) builtIn {
	return builtIn{file, sync.OnceValue(func() *Network {
		n, err := Parse(file)
		if err != nil {
			panic("a built-in network: " + err.Error())
		}
		return n
	})}
}

// The network of profiles is used for these lengths of line. With longer ones it is worse at building a line from nothing.
const shortestProfiled, longestProfiled = 4, 8

func builtInFor(rules game.Rules) builtIn {
	switch {
	case rules.K < shortestProfiled:
		return builtIn{network: func() *Network { return nil }}
	case rules.K == K && (rules.Rule == game.Caro || rules.Rule == game.CaroOverline):
		return caro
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
func BuiltInFile(rules game.Rules) []byte { return builtInFor(rules).file }
