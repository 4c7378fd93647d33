//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// A pane is a real terminal of 80x24, in a tmux server of the test's own, with a shell in it.
type pane struct {
	*testing.T
	dir, socket string
}

// newPane runs a command, and after it tells its status and whether the terminal's modes are as before.
func newPane(t *testing.T, command string) pane {
	// t.TempDir can be too long for a socket's name. It also fails the test if a game is saved there while it is removed, as one is on hangup.
	root, err := os.MkdirTemp("", "tmux")
	if err != nil {
		t.Fatal(err)
	}
	p := pane{t, filepath.Join(root, "home"), filepath.Join(root, "s")}
	if err := os.Mkdir(p.dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", p.socket, "kill-server").Run() // a test may have ended it
		os.RemoveAll(root)
	})
	script := `modes=$(stty -g); trap : INT; ` + command + `; status=$?; [ "$modes" = "$(stty -g)" ] && echo "restored, status $status"; read line`
	p.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", p.dir, "env", "LC_ALL=C.UTF-8", "HOME="+p.dir, "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "sh", "-c", script)
	return p
}

func (p pane) tmux(args ...string) string {
	p.Helper()
	out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", p.socket}, args...)...).CombinedOutput()
	if err != nil {
		p.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return string(out)
}

// await returns the screen once it passes a test.
func (p pane) await(what string, ok func(screen string) bool) string {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		screen := p.tmux("capture-pane", "-p")
		if ok(screen) {
			return screen
		}
		if time.Now().After(deadline) {
			p.Fatalf("waited for %s, and saw:\n%s", what, screen)
		}
	}
}

// expect returns the screen once a pattern matches in it.
func (p pane) expect(pattern string) string {
	p.Helper()
	return p.await(pattern, regexp.MustCompile("(?m)"+pattern).MatchString)
}

// expectRestored waits for the command to end with a status, and checks that it gave back the screen, the cursor and the mouse.
func (p pane) expectRestored(status int) {
	p.Helper()
	p.expect(fmt.Sprintf("^restored, status %d$", status))
	const want = "alternate 0, mouse 0, cursor 1, wrap 1\n"
	if got := p.tmux("display", "-p", "alternate #{alternate_on}, mouse #{mouse_any_flag}, cursor #{cursor_flag}, wrap #{wrap_flag}"); got != want {
		p.Errorf("the terminal is left with %s", got)
	}
}

func (p pane) keys(keys ...string) { p.tmux(append([]string{"send-keys"}, keys...)...) }

func (p pane) typeLine(line string) { p.keys("-l", line+"\r") }

// The buttons of xterm's SGR mouse reports.
const (
	leftButton = 0
	wheelDown  = 65
)

// mouse presses and releases a button at a character, counted from 0.
func (p pane) mouse(button, x, y int) {
	report := fmt.Sprintf("\x1b[<%d;%d;%d", button, x+1, y+1)
	p.keys("-l", report+"M"+report+"m")
}

// clickText clicks the last place that shows text.
func (p pane) clickText(text string) {
	p.Helper()
	screen := p.expect(regexp.QuoteMeta(text))
	before := strings.Split(screen[:strings.LastIndex(screen, text)], "\n")
	p.mouse(leftButton, len([]rune(before[len(before)-1])), len(before)-1)
}

var (
	rowName = regexp.MustCompile(`^ ?(\d+|[a-zA-Z])[ \[][-.+#!?xXO\d]`)
	cellRef = regexp.MustCompile(`^([a-zA-Z]+) ?(\d+|[a-zA-Z])$`)
)

// locate finds a cell, such as "h8" or the classic "d e", by the names on the screen. Out of view, x or y is -1.
func locate(screen, cell string) (x, y int) {
	name, lines := cellRef.FindStringSubmatch(cell), strings.Split(screen, "\n")
	top := slices.IndexFunc(lines, rowName.MatchString)
	y = slices.IndexFunc(lines, func(line string) bool {
		return rowName.MatchString(line) && rowName.FindStringSubmatch(line)[1] == name[2]
	})
	for x = 3; top > 0 && x < strings.LastIndexAny(lines[top][:min(len(lines[top]), 50)], ".+XO")+1; x++ {
		column := ""
		for _, line := range lines[:top] {
			column += strings.TrimSpace(fmt.Sprintf("%-80s", line)[x : x+1])
		}
		if column == name[1] {
			return x, y
		}
	}
	return -1, y
}

// clickCell clicks a cell once it is in view.
func (p pane) clickCell(cell string) {
	p.Helper()
	x, y := locate(p.expectInView(cell), cell)
	p.mouse(leftButton, x, y)
}

func (p pane) expectInView(cell string) string {
	p.Helper()
	return p.await(cell+" in view", func(screen string) bool {
		x, y := locate(screen, cell)
		return x >= 0 && y >= 0
	})
}
