package printable

import (
	"strings"
	"testing"
)

func TestLineAndLines(t *testing.T) {
	for _, c := range []struct{ text, line, lines string }{
		{"Zoë 五子棋 <b>", "Zoë 五子棋 <b>", "Zoë 五子棋 <b>"},
		{"a\tb\r\nc", "a b  c", "a\tb\nc"},
		{"\x1b[2J\x00\u009b", "\uFFFD[2J\uFFFD\uFFFD", "\uFFFD[2J\uFFFD\uFFFD"},
		{"a\u202Eb\u2028c", "ab c", "ab c"},
		{"\xff\uFFFF", "\uFFFD\uFFFD", "\uFFFD\uFFFD"},
	} {
		if got := Line(c.text); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.text, got, c.line)
		}
		if got := Lines(c.text); got != c.lines {
			t.Errorf("Lines(%q) = %q, want %q", c.text, got, c.lines)
		}
	}
}

func TestClipCutsBetweenCharacters(t *testing.T) {
	for limit, want := range map[int]string{7: "a五子", 6: "a五…", 4: "a五…", 3: "a…"} {
		if got := Clip("a五子", limit); got != want {
			t.Errorf("%d bytes: got %q, want %q", limit, got, want)
		}
	}
}

func TestExcerptIsShortAndOneLine(t *testing.T) {
	if got, want := Excerpt(strings.Repeat("a\n", 100)), strings.Repeat("a ", 16)+"…"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
