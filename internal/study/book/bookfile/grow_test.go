package bookfile

import (
	"context"
	"testing"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/record"
)

func grow(t *testing.T, f *File, b *game.Board, positions int) int {
	t.Helper()
	_, err := f.db.Exec(`PRAGMA synchronous = off`)
	check(t, err)
	searched, err := f.Grow(t.Context(), b, Plan{Engine: engine.Options{Threads: 3, HashMB: 1}, Limits: engine.Limits{Depth: 1}, Positions: positions})
	check(t, err)
	return searched
}

// eachSurvey calls see once for each position that the book's moves lead to from b.
func eachSurvey(t *testing.T, f *File, b *game.Board, see func(*game.Board, survey)) {
	check(t, f.read(t.Context(), func(tx *transaction) error {
		seen := map[key]bool{}
		for queue := []*game.Board{b}; len(queue) > 0; queue = queue[1:] {
			s, err := tx.survey(queue[0], &latest{})
			check(t, err)
			see(queue[0], s)
			for _, e := range s.edges {
				if child := queue[0].Clone(); !seen[e.key] && child.Play(e.Cell) == nil && !child.Over() {
					seen[e.key], queue = true, append(queue, child)
				}
			}
		}
		return nil
	}))
}

// Searches of one ply prove nothing far off, so these proofs are the book's own.
func TestGrowingSolvesSmallGames(t *testing.T) {
	results := map[engine.Proof]int{engine.Win: 1, engine.Loss: -1}
	for _, rules := range []game.Rules{gametest.Square(3, 3, game.Freestyle), {Width: 7, Height: 1, K: 3, Rule: game.Standard}} {
		f, root, solver := newFile(t), gametest.Position(t, rules, ""), gametest.Solver{}
		if searched := grow(t, f, root, 5) + grow(t, f, root, 0); searched < 2 || grow(t, f, root, 0) != 0 {
			t.Errorf("%v: %d searches, or more after the proof", rules, searched)
		}
		if v := look(t, f, root).Value; v.Proven == engine.Unproven {
			t.Errorf("%v is not proven: %+v", rules, v)
		}
		eachSurvey(t, f, root, func(b *game.Board, s survey) {
			if s.proven() && results[s.value.Proven] != solver.Value(b) {
				t.Fatalf("%v, %v: %+v, want %d", rules, b.Moves(), s.value, solver.Value(b))
			}
		})
	}
}

func TestValuesAreBackedUpOverTranspositions(t *testing.T) {
	f, root := newFile(t), gametest.Position(t, gametest.Square(7, 5, game.Freestyle), "d4")
	if searched := grow(t, f, root, 150); searched != 150 {
		t.Fatalf("%d searches", searched)
	}
	parents, shared := map[key]int{}, 0
	eachSurvey(t, f, root, func(b *game.Board, s survey) {
		if s.lines == 0 || s.proven() {
			return
		}
		best := s.rest.Score
		for _, e := range s.edges {
			best = max(best, scoreOf(e.Value))
			parents[e.key]++
			shared += min(parents[e.key]-1, 1)
		}
		if s.value.Score != best {
			t.Errorf("%v has %d, but its best move %d", b.Moves(), s.value.Score, best)
		}
	})
	if shared == 0 {
		t.Error("no position was reached in two ways")
	}
}

func TestAnImportedProofIsBackedUp(t *testing.T) {
	f, root := newFile(t), gametest.Position(t, gomoku, "h8")
	grow(t, f, root, 1)
	g := record.New(gametest.Position(t, gomoku, ""))
	g.Format, g.Entries = record.Database, []record.Entry{{Black: root.Moves(), White: gametest.Cells(t, "a1"), Turn: game.Black, Verdict: record.Loss}}
	add(t, f, g)
	if v := look(t, f, root).Value; !v.Is(engine.Win) {
		t.Errorf("got %+v", v)
	}
}

func TestGrowingJudgesThePlayedMoves(t *testing.T) {
	f, root := newFile(t), gametest.Position(t, gomoku, "h8")
	for _, third := range []string{"i9", "i8", "j8", "j9", "j10"} {
		addText(t, f, "h8a1"+third)
	}
	grow(t, f, root, 12)
	if m := look(t, f, root).Moves[0]; m.Games != 5 || m.Value == nil {
		t.Errorf("got %+v", m)
	}
}

func TestAStoppedSearchIsNotStored(t *testing.T) {
	f, root := newFile(t), gametest.Position(t, gomoku, "h8")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	searched, err := f.Grow(ctx, root, Plan{Engine: engine.Options{HashMB: 1}, Limits: engine.Limits{Progress: func(engine.Analysis) { stop() }}})
	if e := look(t, f, root); searched != 0 || err != nil || e.Value != nil {
		t.Errorf("got %d, %v, %+v", searched, err, e)
	}
}

// The stones are the same in both orders, but h8 is a double three only when it comes last.
func TestAForbiddenMoveLosesWhateverItsPositionIsWorth(t *testing.T) {
	f, renju := newFile(t), gametest.Square(15, 5, game.Renju)
	fair := gametest.Position(t, renju, "h8a1g8a3h9a5h10o1f8")
	check(t, f.write(t.Context(), func(tx *transaction) error {
		_, err := tx.offer(positionOf(fair).key(), entryValue(record.Entry{Verdict: record.Loss}))
		return err
	}))
	if e := look(t, f, gametest.Position(t, renju, "f8a1g8a3h9a5h10o1")); len(e.Moves) != 1 || !e.Moves[0].Value.Is(engine.Loss) {
		t.Errorf("got %+v", e)
	}
}
