//go:build unix

package pgtest

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Password is the server's. It needs escaping in a URL, as real ones do.
const Password = "s3cr3t/p@ss"

// A Server listens on a free port of the loopback interface until its test ends.
type Server struct {
	t        *testing.T
	bin, dir string
	port     int
	process  *exec.Cmd
}

// Start creates a server with one empty database, and waits until it answers.
func Start(t *testing.T) *Server {
	t.Helper()
	s := &Server{t: t, bin: programs(t)}
	// Unlike t.TempDir, this folder can be handed to another user.
	dir, err := os.MkdirTemp("", "pgtest")
	s.check(err)
	s.dir = dir
	t.Cleanup(func() {
		s.Stop()
		os.RemoveAll(dir)
	})
	s.check(os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o644))
	if user := unprivileged(); user != nil {
		s.check(os.Chown(dir, int(user.Uid), int(user.Gid)))
	}
	initdb := s.command("initdb", "-D", "data", "-U", "arena", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--no-locale", "-E", "UTF8")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.port = listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	s.Resume()
	return s
}

// URL returns the address of the database, with its password.
func (s *Server) URL() string {
	return fmt.Sprintf("postgres://%s@127.0.0.1:%d/postgres?sslmode=disable", url.UserPassword("arena", Password), s.port)
}

// Stop ends the server as a crash would: connections break, and nothing is tidied.
func (s *Server) Stop() {
	if s.process != nil {
		s.check(s.process.Process.Signal(syscall.SIGQUIT))
		_ = s.process.Wait() // its status says nothing
		s.process = nil
	}
}

// Resume starts a stopped server, and waits until it answers.
func (s *Server) Resume() {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	s.check(err)
	defer log.Close()
	s.process = s.command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-k", "", "-c", "fsync=off", "-c", "shared_buffers=16MB")
	s.process.Stderr = log
	s.check(s.process.Start())
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := pgx.Connect(context.Background(), s.URL())
		if err == nil {
			conn.Close(context.Background())
			return
		}
		if time.Now().After(deadline) {
			text, _ := os.ReadFile(log.Name())
			s.t.Fatalf("PostgreSQL does not answer: %v\n%s", err, text)
		}
	}
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, program), args...)
	cmd.Dir, cmd.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: unprivileged()}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	return cmd
}

func (s *Server) check(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}

// unprivileged returns the user to run the server as, which refuses to be root.
func unprivileged() *syscall.Credential {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.Credential{Uid: nobody, Gid: nobody}
}

// programs returns the folder that holds the server's programs.
func programs(t *testing.T) string {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1])
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("PostgreSQL is not installed")
	}
	if err != nil {
		t.Skip("PostgreSQL is not installed: run make test")
	}
	return filepath.Dir(initdb)
}
