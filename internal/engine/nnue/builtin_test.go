//go:build !js

package nnue

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"inarow.example/inarow/game"
)

func TestEachGameGetsItsNetwork(t *testing.T) {
	for _, c := range []struct {
		k    int
		rule game.Rule
		file string
	}{
		{5, game.Freestyle, "freestyle.bin"},
		{5, game.Renju, "five.bin.gz"},
		{5, game.Standard, "standard.bin.gz"},
		{5, game.Caro, "caro.bin"},
		{5, game.CaroOverline, "caro.bin"},
		{4, game.Standard, "profiles.bin"},
		{8, game.Caro, "profiles.bin"},
		{9, game.Standard, "five.bin.gz"},
		{9, game.Freestyle, "five.bin.gz"},
	} {
		want, err := os.ReadFile(c.file)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(c.file, ".gz") {
			want = gzipped(want)()
		}
		if rules := (game.Rules{K: c.k, Rule: c.rule}); !bytes.Equal(BuiltInFile(rules), want) || BuiltIn(rules) == nil {
			t.Errorf("%v with k = %d does not get %s", c.rule, c.k, c.file)
		}
	}
}
