// Package atomicfile writes a file so that readers, and a crash, see either its
// old content or all of the new.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data. An existing file keeps its
// permissions, and a symbolic link keeps pointing at it. A device or pipe, which
// cannot be replaced, is written to directly.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		// The cause may name the temporary file, which means nothing to the user.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	const everyone = 0o666 // narrowed by the umask
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, everyone)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".ttt-%016x.tmp", rand.Uint64()))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, everyone)
	if err != nil {
		return err
	}
	defer os.Remove(temp) // fails harmlessly once renamed
	if exists {
		err = f.Chmod(old.Mode() & fs.ModePerm)
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Rename(temp, path)
}
