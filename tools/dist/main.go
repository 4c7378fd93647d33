// Command dist builds the release archives and their checksums, for `make dist`.
//
//	dist ROOT OUT SYSTEM/PROCESSOR...
//
// ROOT is a Git checkout. The archives hold nothing of the time, the user or the
// machine, so one commit and one version of Go always give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const checksumFile = "SHA256SUMS"

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: dist ROOT OUT SYSTEM/PROCESSOR...")
		os.Exit(2)
	}
	if err := release(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

// release writes an archive for each target into out, and last their checksums.
func release(root, out string, names []string) error {
	var targets []target
	for _, name := range names {
		system, processor, _ := strings.Cut(name, "/")
		if system == "" || processor == "" {
			return fmt.Errorf("%q is not a target: write SYSTEM/PROCESSOR, as in linux/amd64", name)
		}
		targets = append(targets, target{system, processor})
	}
	docs, err := manual(root)
	if err != nil {
		return fmt.Errorf("a release is made from a Git checkout, which gives its files and its version: %w", err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, t := range targets {
		name, data, err := t.archive(root, docs)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.system, t.processor, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
		fmt.Println(name)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(out, checksumFile), sums, 0o666)
}

// A target is a GOOS and a GOARCH.
type target struct{ system, processor string }

// archive returns the name and the content of the target's archive.
func (t target) archive(root string, docs []file) (name string, data []byte, err error) {
	program, err := t.build(root)
	if err != nil {
		return "", nil, err
	}
	version, committed, err := stamp(program)
	if err != nil {
		return "", nil, err
	}
	notices, err := t.licenses(root)
	if err != nil {
		return "", nil, err
	}
	exe, ending, pack := "", ".tar.gz", packTar
	if t.system == "windows" {
		exe, ending, pack = ".exe", ".zip", packZip
	}
	// The manual says bin/ttt, so its commands work in the unpacked folder too.
	files := []file{{"bin/ttt" + exe, program, executable}, {"bin/pbrain-inarow" + exe, program, executable}}
	files = append(append(files, docs...), notices...)
	folder := strings.Join([]string{"inarow", version, t.system, t.processor}, "-")
	var packed bytes.Buffer
	err = pack(&packed, folder, committed, files)
	return folder + ending, packed.Bytes(), err
}

// build returns ttt, compiled for the target.
func (t target) build(root string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "ttt-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "ttt")
	if _, err := t.goCommand(root, "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", path, "./cmd/ttt"); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// stamp returns the version and the commit's time that the toolchain recorded.
// ttt --version reads the same record, so it cannot differ from the archive's name.
func stamp(program []byte) (version string, committed time.Time, err error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return "", time.Time{}, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", time.Time{}, errors.New("the build recorded no commit: make the release in a plain clone")
}

func (t target) goCommand(root string, args ...string) (string, error) {
	return output(root, []string{"CGO_ENABLED=0", "GOOS=" + t.system, "GOARCH=" + t.processor}, "go", args...)
}

// output runs a program in dir, with env added to the environment, and returns what it prints.
func output(dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(printed)), nil
}
