package train

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"inarow.example/inarow/internal/arena/plot"
	"inarow.example/inarow/internal/fileio"
	"inarow.example/inarow/internal/train/selfplay"
)

// The files of a training, besides a folder for each generation.
const (
	// BestFile is a copy of the latest network that was promoted.
	BestFile = "best.bin"
	// ProgressFile plots the generations.
	ProgressFile = "progress.svg"
	manifestFile = "manifest.json"
	startFile    = "start.bin"
	lockFile     = "lock"

	manifestLimit = 64 << 20
)

func networkFile(generation int) string { return fmt.Sprintf("%03d/network.bin", generation) }

func journalFile(generation int, stage string) string {
	return fmt.Sprintf("%03d/%s.journal", generation, stage)
}

func gamesFile(generation int, rules string) string {
	return fmt.Sprintf("%03d/%s.games", generation, rules)
}

// A folder holds a training, and is this process's alone until close.
type folder struct {
	*Manifest
	dir  string
	lock *flock.Flock
}

// openFolder opens the training in dir, or begins one from the given start.
func openFolder(dir string, from Start) (*folder, error) {
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	if err := f.checkOurs(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another training is running in %s: wait for it, or give another --dir", dir)
	}
	if err := f.load(from); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) close() { f.lock.Close() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// checkOurs refuses a folder that holds files but no training, since they could be overwritten.
func (f *folder) checkOurs() error {
	files, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, file := range files {
		// The lock alone shows a training that was killed before its first manifest.
		if file.Name() == manifestFile || file.Name() == lockFile && !exists(f.path(BestFile)) && !exists(f.path(networkFile(1))) {
			return nil
		}
	}
	if len(files) > 0 {
		return fmt.Errorf("%s holds files but no %s: give a new or empty folder", f.dir, manifestFile)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (f *folder) load(from Start) error {
	path := f.path(manifestFile)
	if !exists(path) {
		return f.begin(from)
	}
	text, err := fileio.ReadText(path, manifestLimit)
	if err != nil {
		return err
	}
	if f.Manifest, err = parseManifest(text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if given := from.id(); given != "" && given != f.From {
		return fmt.Errorf("the training in %s started from %.12s, not %.12s: leave out --from to go on with it, or give another --dir", f.dir, f.From, given)
	}
	return f.publish() // a crash may have come between the manifest and the copy
}

func (f *folder) begin(from Start) error {
	f.Manifest = &Manifest{Format: manifestFormat, Version: manifestVersion, From: cmp.Or(from.id(), FromBuiltIn), Generations: []*Generation{}}
	if from.Network != nil {
		if err := f.write(startFile, from.Network); err != nil {
			return err
		}
	}
	return f.save()
}

func (f *folder) save() error {
	data, err := f.marshal()
	if err != nil {
		return err
	}
	return f.write(manifestFile, data)
}

// publish writes the files that follow from the manifest: ProgressFile and BestFile.
func (f *folder) publish() error {
	if f.finished() == 0 {
		return nil
	}
	if err := f.write(ProgressFile, plot.SVG(f.plots()...)); err != nil || f.Best == 0 {
		return err
	}
	best, err := f.network(f.Best)
	if err != nil {
		return err
	}
	return f.write(BestFile, best)
}

func (f *folder) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return err
	}
	return fileio.WriteAtomic(f.path(name), data)
}

// read returns a file that the manifest lists with the given checksum.
func (f *folder) read(name, sum string) ([]byte, error) {
	data, err := os.ReadFile(f.path(name))
	if err == nil && checksum(data) != sum {
		err = fmt.Errorf("%s is not the file that the training wrote: its checksum differs from the manifest's", f.path(name))
	}
	return data, err
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// network returns the file of a generation's network, or for 0 that of the
// starting point. The derived weights have none.
func (f *folder) network(generation int) ([]byte, error) {
	switch {
	case generation > 0:
		return f.read(networkFile(generation), f.Generations[generation-1].Fit.SHA256)
	case f.From == FromNone:
		return nil, nil
	case f.From == FromBuiltIn:
		return f.Generations[0].Game.builtIn(), nil
	}
	return f.read(startFile, f.From)
}

// games returns the games of the last generations, oldest first.
func (f *folder) games(window int) (all []selfplay.Game, err error) {
	for _, g := range f.Generations[max(len(f.Generations)-window, 0):] {
		for _, b := range g.SelfPlay {
			name := gamesFile(g.Number, b.Rules)
			data, err := f.read(name, b.SHA256)
			if err != nil {
				return nil, err
			}
			games, err := selfplay.ParseFile(data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", f.path(name), err)
			}
			all = append(all, games...)
		}
	}
	return all, nil
}
