package nnue

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func marshal(t *testing.T, w *Weights) []byte {
	t.Helper()
	file, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFileKeepsEveryArchitecture(t *testing.T) {
	for _, a := range []Architecture{{Channels: Width}, {Channels: 2 * Width, Diagonals: true, Pooled: true, Peaks: true, Uncertainty: true}} {
		w := noise(t, a)
		w.Rules = []string{"renju"}
		if got, err := ParseWeights(marshal(t, w)); err != nil || !reflect.DeepEqual(got, w) {
			t.Errorf("%+v came back changed (%v)", a, err)
		}
	}
}

func TestChangedBytesAreNoticed(t *testing.T) {
	file, random := marshal(t, noise(t, Architecture{Channels: Width})), rand.New(rand.NewPCG(2, 2))
	for range 100 {
		damaged, at := slices.Clone(file), random.IntN(len(file))
		damaged[at] ^= byte(1 + random.IntN(255))
		if _, err := Parse(damaged); err == nil {
			t.Errorf("a change at byte %d was accepted", at)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	file := marshal(t, NewWeights(Architecture{Channels: Width}))
	// stating returns a file with another header and a checksum to match.
	stating := func(old, replacement string) []byte {
		data := bytes.Replace(file[:len(file)-crc32.Size], []byte(old), []byte(replacement), 1)
		return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{[]byte("h8i9"), "not a network"},
		{append([]byte(magic), 9), "format version 9"},
		{append([]byte(magic), 2), "cut short"},
		{append([]byte(magic), version), "checksum"},
		{file[:len(file)-1], "checksum"},
		{append(slices.Clone(file), 0), "checksum"},
		{stating(`"k":5`, `"k":6`), "for 6 in a row"},
		{stating(`"channels":64`, `"channels":100`), "100 channels"},
		{stating(`"channels":64`, `"channels":128`), "cut short"},
		{stating(`"hidden"`, `"peaks":true,"hidden"`), "needs line pooling"},
		{stating(`"hidden":32`, `"hidden":16`), "16 units"},
		{stating(`"hidden"`, `"regions":9,"hidden"`), "regions"},
		{stating("}\n", "}\n\x00"), "1 bytes too many"},
	} {
		if _, err := Parse(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
