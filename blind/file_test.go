package blind_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

func parse(t *testing.T, text string) *blind.Strategy {
	t.Helper()
	s, err := blind.ParseStrategy([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func marshal(t *testing.T, s *blind.Strategy) string {
	t.Helper()
	data, err := s.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1FileIsRead(t *testing.T) {
	s, err := blind.ReadStrategy("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	for tries, want := range map[string]string{
		"":               `{"a3":0.5,"c3":0.5}`,
		"a3":             `{"b2":1}`,
		"a3 b2 b2":       `{"c1":0.25,"c3":0.75}`,
		"a3 b2 a3 b2":    `{"c1":0.25,"c3":0.75}`, // a try on one's own stone changes nothing
		"a3 b2 b2 c1 a1": `{"a1":0.16666666666666666,"a2":0.16666666666666666,"b1":0.16666666666666666,"b3":0.16666666666666666,"c2":0.16666666666666666,"c3":0.16666666666666666}`,
	} {
		g := play(t, blind.TicTacToe(), tries)
		if got, _ := json.Marshal(s.Odds(g.View(g.Turn()))); string(got) != want {
			t.Errorf("after %q the odds are %s, want %s", tries, got, want)
		}
	}
}

func TestFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	clean := string(data)
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"BOM": "\uFEFF" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": string(wide),
		"version as text": strings.Replace(clean, "1", `"1"`, 1),
		"upper case":      strings.ToUpper(clean), "blank lines": "\n\n" + clean + "\n\n",
		"other spellings": strings.NewReplacer(`"1/2"`, `5E-1`, `0.25`, `" 2 / 8 "`, `0.75`, `"0.7500"`, `"0+"`, `"0\u002b"`, `: 1,`, `: 1.0,`).Replace(clean),
	} {
		if !reflect.DeepEqual(parse(t, text), parse(t, clean)) {
			t.Errorf("%s reads as %s", name, marshal(t, parse(t, text)))
		}
	}
}

func TestFaultsAreRefusedByKey(t *testing.T) {
	first := func(histories string) string { return `{"version": 1, "first": {` + histories + `}}` }
	for text, want := range map[string]string{
		first(`"0+": {"1": 0.5, "2": 0.4}`):      `"first": "0+": the probabilities sum to 0.9, not 1`,
		first(`"0+": {}`):                        `"0+": the probabilities sum to 0`,
		first(`"0+4-": {"4": 1}`):                `"0+4-": "4": this cell has already been tried`,
		first(`"0+": {"0": 1}`):                  `"0+": "0": this cell has already been tried`,
		first(`"4-": {"0": 1}`):                  `"4-": impossible history`, // nothing can be refused yet
		first(`"0+1-2-": {"3": 1}`):              `"0+1-2-": impossible history`,
		first(`"0+1-2-3+": {"4": 1}`):            `"0+1-2-3+": impossible history`, // possible stones, found too early
		first(`"0+1+2+": {"3": 1}`):              `"0+1+2+": impossible history`,   // won
		first(`"0+1+8+3-4-5-": {"2": 1}`):        `"0+1+8+3-4-5-": impossible history`,
		first(`"0+2+3+7+8+": {"1": 1}`):          `"0+2+3+7+8+": impossible history`, // full
		first(`"0+0-": {"1": 1}`):                `"0+0-": impossible history: cell 0 is tried twice`,
		first(`"9+": {"1": 1}`):                  `"9+": not a history`,
		first(`"0": {"1": 1}`):                   `"0": not a history`,
		first(`"": {"9": 1}`):                    `"9": not a cell`,
		first(`"": {"0": 1}, "": {"1": 1}`):      `"": listed twice`,
		first(`"": {"0": 0.5, "0": 0.5}`):        `"0": listed twice`,
		first(`"": {"0": -0.5, "1": 1.5}`):       `"-0.5" is not a probability`,
		first(`"": {"0": "1/0"}`):                `"1/0" is not a probability`,
		first(`"": {"0": "0/0"}`):                `"0/0" is not a probability`,
		first(`"": {"0": "NaN"}`):                `"NaN" is not a probability`,
		first(`"": {"0": 1e999999}`):             `is not a probability`,
		first(`"": {"0": null}`):                 `"null" is not a probability`,
		first(`"": [1]`):                         `"": expected a JSON object`,
		first(`"\u001b[2J": {}`):                 "\"\uFFFD[2J\"",
		`{"third": 3, "version": 2}`:             `"version": 2 is newer`,
		`{"version": true}`:                      `"version": must be the number 1`,
		`{"first": {}}`:                          `"version" is missing`,
		`{"version": 1, "frist": {}}`:            `"frist": unknown key`,
		`{"version": 1, "first": {}, "First":0}`: `"First": listed twice`,
		"{\"version\": 1,\n\"first\": {,}}":      `line 2: not JSON`,
		`{"version": 1} {}`:                      `not JSON`,
		`[]`:                                     `expected a JSON object`,
		" \n":                                    `empty`,
	} {
		if _, err := blind.ParseStrategy([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, err := blind.ParseStrategy(bytes.Repeat([]byte(" "), blind.MaxStrategyBytes+1)); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("too large a strategy: got %v", err)
	}
}

func TestRoundedProbabilitiesAreJudgedWithoutAFraction(t *testing.T) {
	opening := func(third string) blind.Verdict {
		return blind.Judge(parse(t, strings.ReplaceAll(`{"version": 1, "first": {"": {"0": P, "1": P, "4": P}}}`, "P", third)))
	}
	exact, rounded := opening(`"1/3"`), opening(`0.333333`)
	if off := exact.First.Guarantee - rounded.First.Guarantee; exact.First.Exact == nil || rounded.First.Exact != nil || max(off, -off) > 1e-12 {
		t.Errorf("thirds give %v (%v), rounded thirds %v (%v)", exact.First.Guarantee, exact.First.Exact, rounded.First.Guarantee, rounded.First.Exact)
	}
}

func TestZeroIsExactHoweverItIsWritten(t *testing.T) {
	for _, zero := range []string{`-0.0`, `0e400`, `0.0e-30`, `"-0/3"`} {
		s, err := blind.ParseStrategy([]byte(`{"version": 1, "first": {"": {"0": "1/3", "1": "2/3", "2": ` + zero + `}}}`))
		if err != nil {
			t.Fatalf("%s: %v", zero, err)
		}
		if text, _ := s.MarshalJSON(); !strings.Contains(string(text), `{"0": "1/3", "1": "2/3"}`) {
			t.Errorf("with %s the strategy is %s", zero, text)
		}
	}
}

func TestNashSurvivesItsFile(t *testing.T) {
	var s blind.Strategy
	if err := json.Unmarshal([]byte(marshal(t, blind.Nash())), &s); err != nil {
		t.Fatal(err)
	}
	v := blind.Judge(&s)
	if v.Exploitability != 0 || v.First.Exact.String() != "2/3" || v.Second.Exact.String() != "-2/3" ||
		v.First.VsRandom != 17.0/18 || v.Second.VsRandom < 0.4692 || v.First.KnowableTries+v.Second.KnowableTries != 0 {
		t.Errorf("got %+v", v)
	}
}

func FuzzParseStrategy(f *testing.F) {
	f.Add(`{"version": 1, "first": {"": {"0": "1/3", "1": 6.66666667e-1}}, "second": {"4-": {"0": 1}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := blind.ParseStrategy([]byte(text))
		if err != nil {
			return
		}
		again := parse(t, marshal(t, s))
		result, err := blind.Master{}.Play(t.Context(), blind.TicTacToe(), s.Player(1), again.Player(2))
		if err != nil || result.Ending == game.ByFault {
			t.Errorf("an accepted strategy cannot play: %v, %v", err, result.Fault)
		}
	})
}
