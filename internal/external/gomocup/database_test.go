package gomocup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/study/book/bookfile"
)

const withDatabase = yixinGreeting + "info usedatabase 1|"

// inFolder moves the test into a new folder, and returns a function that runs a brain there.
func inFolder(t *testing.T) func(script string) string {
	t.Chdir(t.TempDir())
	brain := testBrain
	brain.OpenBook = bookfile.Edit
	return func(script string) string { return converse(t, brain, withDatabase+script) }
}

// tag packs a text as Yixin-Board unpacks it.
func tag(text string) (packed int) {
	for i := range text {
		packed += int(text[i]) << (8 * (len(text) - 1 - i))
	}
	return packed
}

func setTag(label byte, points string) string {
	return fmt.Sprintf("yxedittvddatabase 1 %d 0 0|%s", label, list(points))
}

func setValue(value int, points string) string {
	return fmt.Sprintf("yxedittvddatabase 2 -1 %d 0|%s", value, list(points))
}

func TestEditsAreThereInTheNextSession(t *testing.T) {
	run := inFolder(t)
	const comment = `"Ünal: \"wins\" \\||  end|done| "`
	long := `"` + strings.Repeat("long ", 2000) + `"`
	got := run("yxedittextdatabase " + comment + list("7,7 6,8") + "yxedittextdatabase " + long + list("") +
		"yxeditlabeldatabase 5,9 天元天元|" + list("7,7 6,8") + setValue(-29994, "7,7 6,8 8,8") +
		"yxedittvddatabase 4 -1 0 12|" + list("7,7 6,8 8,8") + setTag('L', "7,7 6,8 0,1"))
	expect(t, got, `LOAD START inarow.db|MESSAGE DATABASE LOAD DONE|…ONE 119 -29994 12 3 w7|MESSAGE DATABASE ONE 108 \d+ 0 3 l\*|$`)

	got = run("yxquerydatabaseallt|" + list("7,7 8,6")) // turned by a half
	for _, want := range []string{
		fmt.Sprintf("DATABASE 6 6 %d -29994 12 3 0 |", tag("w7")), fmt.Sprintf("DATABASE 8 8 %d ", tag("w7")),
		fmt.Sprintf("DATABASE 14 13 %d ", tag("l*")), "DATABASE 9 5 -1 0 0 0 0 天元|",
		"DATABASE DONE|MESSAGE DATABASE TEXT " + comment + "|",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
	expect(t, run("yxquerydatabasetext|done"), "TEXT "+long+"|$")
	expect(t, run("yxquerydatabaseall|"+list("7,7")), "DATABASE 6 8 -1 0 0 0 1 |")
	expect(t, run(`yxedittextdatabase ""`+list("7,7 6,8")+"yxquerydatabasetext|"+list("7,7 6,8")), `TEXT ""|$`)
	expect(t, run("yxedittvddatabase 1 -1 0 0|"+list("7,7 6,8 8,8")), "ONE 0 0 0 0|$")
}

func TestRefusedEditsAreReported(t *testing.T) {
	run := inFolder(t)
	for script, want := range map[string]string{
		"info database_readonly 1|" + setTag('w', "7,7"):                  "ERROR the database is read-only",
		"info usedatabase 0|" + setTag('w', "7,7"):                        "ERROR no database is open",
		setTag('q', "7,7"):                                                "ERROR a book has the tags",
		setTag('w', "7,7 7,7"):                                            "ERROR …taken",
		"yxdeletedatabaseall some|done":                                   `ERROR "SOME" does not say`,
		`yxedittextdatabase "` + strings.Repeat("x", 65500) + `"7,7|done`: "ERROR a comment of more",
		"yxsetdatabase|no/such.db":                                        "START inarow.db|MESSAGE DATABASE LOAD DONE|ERROR no/such.db",
		"yxdbmerge|inarow.db":                                             "ERROR …open book itself",
	} {
		expect(t, run(script+"|info usedatabase 1|yxquerydatabaseall|done"), want+"…REFRESH|MESSAGE DATABASE DONE|$")
	}
}

func TestDeletionFollowsItsFilter(t *testing.T) {
	// In all: 7,7 (1), an estimate with a won move after it (2), a lost move with two more after it (3), a win in 5 (1).
	tree := setValue(10, "7,7 6,8") + setTag('w', "7,7 6,8 5,5") + setValue(0, "7,7 6,7 1,1 2,2") + setTag('l', "7,7 6,7") + setValue(-29996, "7,7 3,3")
	for filter, want := range map[string]int{
		"": 6, "w": 1, "wrecursive": 2, "l": 3, "wl": 4, "nonwl": 2, "nonwlrecursive": 4, "wlnostep": 3, "wlinstep 4": 0, "wlinstep 5": 1,
	} {
		t.Run(filter, func(t *testing.T) {
			got := inFolder(t)(tree + "yxdeletedatabaseall " + filter + "|" + list("7,7") + "yxdeletedatabaseall|done")
			expect(t, got, fmt.Sprintf("deleted: %d …deleted: %d …REFRESH|MESSAGE DATABASE DONE|$", want, 7-want))
		})
	}
}

func TestSearchesFillAndObeyTheDatabase(t *testing.T) {
	run := inFolder(t)
	const position = "7,7 6,8 5,5"
	think := strings.Replace(yxboard(position), "yxboard", "board", 1)
	lastLine := func(text string) string { return text[strings.LastIndex(text[:len(text)-1], "|")+1 : len(text)-1] }
	first := lastLine(run(think))
	expect(t, run("yxquerydatabaseone|"+list(position+" "+first)), `ONE -1 -?\d+ [1-9]\d* 3 \d+%|$`)
	if second := lastLine(run(setTag('l', position+" "+first) + think)); second == first {
		t.Errorf("it played %s, which is marked as lost", second)
	}
	expect(t, run(setTag('w', position+" 5,6")+think), "|5,6|$")
	expect(t, run("info usedatabase 0|"+think), "|"+first+"|$")
}

func TestOnlyFullStrengthFillsTheDatabase(t *testing.T) {
	for level, stored := range map[int]bool{5: false, engine.MaxLevel: true} {
		run := inFolder(t)
		brain := testBrain
		brain.OpenBook, brain.Engine.Level = bookfile.Edit, level
		converse(t, brain, withDatabase+strings.Replace(yxboard("7,7 6,8 5,5"), "yxboard", "board", 1))
		if got := run("yxquerydatabaseone|" + list("7,7 6,8 5,5")); strings.Contains(got, "%") != stored {
			t.Errorf("after a search at level %d, the database answers %q", level, got)
		}
	}
}

func TestEditsMadeDuringASearchOutlastEnd(t *testing.T) {
	run := inFolder(t)
	brain := testBrain
	brain.OpenBook = bookfile.Edit
	m := manageBrain(t, brain, "info usedatabase 1|"+longSearch)
	m.until(`^MESSAGE .* time \d{3,} `)
	m.send(`start 15|yxedittextdatabase "kept"done|yxnbest 1|end`)
	if m.until(moveLine) {
		t.Errorf("after END came %q", m.out.Text())
	}
	expect(t, run("yxquerydatabasetext|done"), `TEXT "kept"|$`)
}

func TestTheDatabaseMovesToAndFromFiles(t *testing.T) {
	run := inFolder(t)
	run(setValue(40, "7,7 6,8 5,5") + `yxedittextdatabase "=1+1"` + list("7,7 6,8") + setValue(0, "0,0"))
	expect(t, run(yxboard("7,7")+"yxdbsplit|part.db|yxdbtolib|part.lib|yxdbtotxt|all.csv"), "written: 3|…written: 3|…written: 5|$")
	comment := "yxquerydatabasetext|" + list("7,7 6,8")
	expect(t, run("yxsetdatabase|a.db|yxdbmerge|part.db|"+comment+"yxquerydatabaseone|"+list("7,7 6,8 5,5")), `TEXT "=1\+1"|MESSAGE DATABASE ONE -1 40 0 3 `)
	expect(t, run("yxsetdatabase|b.db|yxlibtodb|part.lib|"+comment), `TEXT "=1\+1"|$`)
	table, err := os.ReadFile("all.csv")
	if err != nil || !strings.Contains(string(table), ",,,,'=1+1\n") || !strings.Contains(string(table), ",40,,0,\n") {
		t.Errorf("the table is %q (%v)", table, err)
	}
}

func TestAYixinDatabaseIsNeverWrittenTo(t *testing.T) {
	run := inFolder(t)
	// One record: freestyle on 15x15 with a stone at 7,7, labelled as a win and commented.
	original := []byte("\x01\x00\x00\x00" + "\x05\x00\x00\x0f\x0f\x07\x07" + "\x09\x00w\x00\x00\x00\x00sure")
	path, _ := filepath.Abs("rapfi.db")
	if err := os.WriteFile(path, original, 0o600); err != nil {
		t.Fatal(err)
	}
	open := "yxsetdatabase|" + path + "|"
	expect(t, run(open+"yxquerydatabaseall|done|"+setTag('d', "0,0")), fmt.Sprintf("rapfi.db.book|…read: 1|…stays as it is…DATABASE 7 7 %d ", tag("w*")))
	expect(t, run(open+"yxquerydatabaseone|"+list("0,0")), "stands in for …ONE 100 ")
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, original) {
		t.Errorf("the file is now %q (%v)", now, err)
	}

	file, err := bookfile.Open(t.Context(), path+".book")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if text, err := file.Comment(t.Context(), gametest.Position(t, gametest.Square(15, 5, game.Freestyle), "h8")); text != "sure" {
		t.Errorf("the book says %q (%v)", text, err)
	}
}
