package nnue

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"unsafe"
)

// A network's file is magic and the version as one byte, and then in version 3:
//
//	a header, as one line of JSON
//	the weights in the order of Weights.parts, little-endian
//	the CRC-32 of all before it
//
// Version 2 has neither header nor checksum, and only one architecture.
const (
	magic   = "inarow network\n"
	version = 3
)

// A header states a network's game and shape.
type header struct {
	K     int      `json:"k,omitzero"` // 0 with profiles, which serve every other
	Rules []string `json:"rules"`
	Architecture
	Hidden int `json:"hidden"`
}

// parts lists what a file holds.
func (w *Weights) parts() (parts []any) {
	for i := range w.Blocks {
		parts = append(parts, w.Blocks[i].flatEmbeddings(), &w.Blocks[i].Heads)
		if w.Pooled {
			parts = append(parts, &w.Blocks[i].LineBias)
		}
	}
	if w.Uncertainty {
		parts = append(parts, &w.Swings)
	}
	return append(parts, &w.Heads, &w.Proximity, &w.Classes)
}

// flatEmbeddings returns them end to end. Every process reads a network, and numbers decode many times faster than arrays do.
func (b *BlockWeights) flatEmbeddings() []int16 {
	return unsafe.Slice(&b.Embeddings[0][0], len(b.Embeddings)*Half)
}

// partsOfVersion2 is parts in the order of that version.
func (w *Weights) partsOfVersion2() []any {
	parts := []any{w.Blocks[0].flatEmbeddings()}
	for kind := range HeadKinds {
		b, h := &w.Blocks[0].Heads[kind], &w.Heads[kind]
		parts = append(parts, &b.First, &h.Second, &b.Query, &h.FirstBias, &h.SecondBias, &b.QueryBias, &h.Value, &h.ValueBias)
	}
	return append(parts, &w.Classes)
}

// MarshalBinary returns the file for w.
func (w *Weights) MarshalBinary() ([]byte, error) {
	h := header{Rules: w.Rules, Architecture: w.Architecture, Hidden: Half}
	if !w.Profiles {
		h.K = K
	}
	line, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	data := fmt.Appendf(nil, "%s%c%s\n", magic, version, line)
	for _, part := range w.parts() {
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// Parse reads a network's file, to run it.
func Parse(data []byte) (*Network, error) {
	w, err := ParseWeights(data)
	if err != nil {
		return nil, err
	}
	return w.Network(), nil
}

// ParseWeights reads a network's file.
func ParseWeights(data []byte) (*Weights, error) {
	body, ok := bytes.CutPrefix(data, []byte(magic))
	switch {
	case !ok || len(body) == 0:
		return nil, errors.New("not a network file")
	case body[0] == 2:
		w := NewWeights(Architecture{Channels: Width})
		w.Rules = []string{"freestyle", "renju", "standard"}
		return w, decode(body[1:], w.partsOfVersion2())
	case body[0] != version:
		return nil, fmt.Errorf("the network has format version %d, and this program reads versions 2 and %d", body[0], version)
	}
	end := len(data) - crc32.Size
	if end <= len(magic) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the network file is damaged: its checksum does not match")
	}
	line, body, _ := bytes.Cut(data[len(magic)+1:end], []byte("\n"))
	h, err := parseHeader(line)
	if err != nil {
		return nil, fmt.Errorf("this program cannot run the network: %w", err)
	}
	w := NewWeights(h.Architecture)
	w.Rules = h.Rules
	return w, decode(body, w.parts())
}

func parseHeader(line []byte) (h header, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&h); err != nil {
		return h, err
	}
	switch {
	case !h.Serves(h.K):
		return h, fmt.Errorf("it is for %d in a row, but reads the lines of another length", h.K)
	case h.Hidden != Half:
		return h, fmt.Errorf("its hidden layers have %d units, not %d", h.Hidden, Half)
	}
	return h, h.Validate()
}

// decode fills the parts from body, which they must use up.
func decode(body []byte, parts []any) error {
	for _, part := range parts {
		n, err := binary.Decode(body, binary.LittleEndian, part)
		if err != nil {
			return errors.New("the network file is damaged: it is cut short")
		}
		body = body[n:]
	}
	if len(body) > 0 {
		return fmt.Errorf("the network file is damaged: it has %d bytes too many", len(body))
	}
	return nil
}
