package train

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"inarow.example/inarow/internal/fileio"
)

const journalVersion = 1

// A journal keeps the items of an unfinished stage, as lines of JSON: a header, and
// then a record for each. It is only appended to, so a crash can tear only its end.
type journal struct {
	file    *os.File
	records map[int]journalRecord
}

// A journalHeader is what the items depend on.
type journalHeader struct {
	Version  int    `json:"version"`
	Seed     uint64 `json:"seed"`
	Nodes    int64  `json:"nodes"`
	Branches int    `json:"branches,omitzero"`
}

type journalRecord struct {
	Index int    `json:"index"`
	Item  []byte `json:"item"`
	// Seconds is how long the item kept one job busy.
	Seconds float64 `json:"seconds"`
}

// openJournal also returns how many items it dropped because they have another header.
func openJournal(path string, header journalHeader) (_ *journal, dropped int, err error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	j, lines := &journal{records: map[int]journalRecord{}}, json.NewDecoder(bytes.NewReader(data))
	var stored journalHeader
	if lines.Decode(&stored) == nil && stored.Version != journalVersion {
		return nil, 0, fmt.Errorf("%s has format version %d, and this program reads version %d", path, stored.Version, journalVersion)
	}
	var records []journalRecord
	for r := (journalRecord{}); lines.Decode(&r) == nil; r = (journalRecord{}) {
		records = append(records, r)
	}
	if stored != header {
		dropped, records = len(records), nil
	}
	for _, r := range records {
		j.records[r.Index] = r
	}
	if err := writeJournal(path, header, records); err != nil { // without its torn end
		return nil, 0, err
	}
	j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return j, dropped, err
}

func writeJournal(path string, header journalHeader, records []journalRecord) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return fileio.StreamAtomic(path, func(w io.Writer) error {
		lines := json.NewEncoder(w)
		err := lines.Encode(header)
		for _, r := range records {
			err = cmp.Or(err, lines.Encode(r))
		}
		return err
	})
}

func (j *journal) add(r journalRecord) error {
	j.records[r.Index] = r
	return json.NewEncoder(j.file).Encode(r)
}

func (j *journal) has(index int) bool {
	_, ok := j.records[index]
	return ok
}

func (j *journal) close() { j.file.Close() }

// remove ends the journal of a stage whose result is in the manifest.
func (j *journal) remove() error {
	j.close()
	return os.Remove(j.file.Name())
}
