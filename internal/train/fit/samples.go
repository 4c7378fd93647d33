package fit

import (
	"fmt"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/train/selfplay"
	"inarow.example/inarow/internal/train/vec"
)

// The first target of each kind is the network's own. The others are auxiliary
// (Wu 2019): they exist only in training, to draw more out of each game.
const (
	bestMove  = iota // the search's
	bestReply        // the opponent's, to that move
	laterMove        // those that the mover went on to play
)

const (
	lambdaValue = iota // the search's value, blended with those that followed
	searchValue
	finalValue // the game's result
	valueTargets
	valueOutputs = valueTargets + nnue.Swings
)

const (
	// lambda is the share of a position's target that comes from the next position's, and not from its own search.
	lambda = 0.7
	// longLambda is that for lines longer than five, where a lead takes many more moves to tell.
	longLambda = 0.93
	// laterMoves is how many of them make that target.
	laterMoves = 4
)

// A sample is a position, as the side to move sees it, with what the network should say about it.
type sample struct {
	// cells are the empty ones that see a stone or lie near the last moves. Each
	// is the four rows of the embedding table that it reads, in 16 bits each.
	cells  []uint64
	points []pattern.Point // of the cells, in rising order
	grid   *nnue.Grid
	steps  [][2]uint8 // to each cell from the last moves, by role
	bare   int        // the number of other empty cells
	// moves are indices into cells, by target. Those of one target share it equally.
	moves  [vec.Queries]cellSet
	values [valueTargets]float32 // chances of winning
	score  float32               // the search's, in log-odds
	head   int
	// tactical is set if the search would find the win without the network. Only the policy learns
	// from such a position, so that a value is that of a position in which there is no such win.
	tactical bool
}

// A cellSet is a few cells, held without a pointer.
type cellSet struct {
	size  uint8
	cells [laterMoves]uint16
}

func (s *cellSet) all() []uint16 { return s.cells[:s.size] }

func (s *cellSet) add(cell int) {
	s.cells[s.size] = uint16(cell)
	s.size++
}

// A sampler turns games into samples. It reuses their memory after reset.
type sampler struct {
	rows      [2][]uint16 // each line's row in an embedding table, by the side to move
	diagonals uint64      // added to a cell's rows
	samples   []sample
	cells     []uint64
	places    []pattern.Point
	steps     [][2]uint8

	board  pattern.Board
	rules  game.Rules
	grids  map[game.Rules]*nnue.Grid
	points []pattern.Point
	empty  [pattern.Points]uint64 // the shapes of the empty board
}

func newSampler(a nnue.Architecture) *sampler {
	in := a.Input()
	s := &sampler{diagonals: nnue.DiagonalOffset((a.Tables() - 1) * in.Rows()), grids: make(map[game.Rules]*nnue.Grid)}
	s.board.Profiles = a.Profiles
	for line := range in.Lines() {
		s.rows[pattern.Black] = append(s.rows[pattern.Black], uint16(in.Row(line)))
		s.rows[pattern.White] = append(s.rows[pattern.White], uint16(in.Row(in.Swapped(line))))
	}
	return s
}

func (s *sampler) reset() {
	s.samples, s.cells, s.places, s.steps = s.samples[:0], s.cells[:0], s.places[:0], s.steps[:0]
}

func (s *sampler) setRules(rules game.Rules) error {
	start, err := game.NewBoard(rules)
	if err != nil {
		return err
	}
	s.board.Load(start)
	if s.grids[rules] == nil {
		s.grids[rules] = nnue.NewGrid(rules)
	}
	s.rules, s.points = rules, slices.Collect(s.board.EmptyPoints)
	for p := range s.empty {
		s.empty[p] = s.board.At(pattern.Point(p)).Shapes
	}
	return nil
}

// A sweep takes one in every so many positions and branches of each game. The sweeps with all offsets take each position once.
type sweep struct{ offset, every int }

var wholeGames = sweep{0, 1}

func (s sweep) takes(i int) bool { return (s.offset+i)%s.every == 0 }

func (s *sampler) add(g selfplay.Game, take sweep) error {
	b := &s.board
	if g.Rules != s.rules {
		if err := s.setRules(g.Rules); err != nil {
			return err
		}
	}
	for b.Ply() > 0 {
		b.Undo()
	}
	take.offset += int(g.Hash() >> 8)
	values, branch := valuesOf(g.Turns, lambdaFor(g.Rules)), 0
	for i := range g.Turns {
		for ; branch < len(g.Branches) && g.Branches[branch].From == i; branch++ {
			if !take.takes(branch) {
				continue
			}
			if err := s.addBranch(g.Branches[branch]); err != nil {
				return err
			}
		}
		if err := s.play(g.Turns[i:], values[i], take.takes(i)); err != nil {
			return err
		}
	}
	return nil
}

// addBranch leaves the board as it was.
func (s *sampler) addBranch(branch selfplay.Branch) error {
	for i, values := range valuesOf(branch.Turns, lambdaFor(s.rules)) {
		if err := s.play(branch.Turns[i:], values, true); err != nil {
			return err
		}
	}
	for range branch.Turns {
		s.board.Undo()
	}
	return nil
}

// play makes the move of the first turn. The position before it becomes a sample if it is wanted and can teach.
func (s *sampler) play(turns []selfplay.Turn, values [valueTargets]float32, wanted bool) error {
	b, t := &s.board, turns[0]
	if !b.IsEmpty(t.Played) {
		return fmt.Errorf("move %d of a stored game is illegal", b.Ply()+1)
	}
	// The search never asks the network about a position that threat logic decides.
	own, other := b.Threats(b.Turn()), b.Threats(b.Turn().Other())
	if wanted && t.Best != pattern.NoPoint && (own|other)&pattern.Win == 0 && own&pattern.Fork == 0 {
		next := s.position()
		next.values, next.score, next.moves = values, float32(t.Value)/eval.Scale, next.movesOf(turns)
		next.tactical = s.winsByThreats(t)
		s.samples = append(s.samples, next)
	}
	b.Play(t.Played)
	return nil
}

// position returns the board's position as a sample without targets.
func (s *sampler) position() (next sample) {
	b, start, last := &s.board, len(s.cells), s.board.LastMoves()
	if s.rules.Rule == game.Renju {
		next.head = nnue.RenjuBlackHead + int(b.Turn())
	}
	// Every point is written at the end of the lists, and only those that count move that end.
	n, end := start, start+len(s.points)
	cells, places, steps := slices.Grow(s.cells, len(s.points))[:end], slices.Grow(s.places, len(s.points))[:end], slices.Grow(s.steps, len(s.points))[:end]
	rows := s.rows[b.Turn()]
	for _, p := range s.points {
		shapes := b.Cells()[p%pattern.Points].Shapes
		cells[n] = s.diagonals + uint64(rows[uint16(shapes)]) + uint64(rows[uint16(shapes>>16)])<<16 +
			uint64(rows[uint16(shapes>>32)])<<32 + uint64(rows[uint16(shapes>>48)])<<48
		places[n], steps[n] = p, nnue.StepsTo(p, last)
		if seen := shapes ^ s.empty[p] | uint64(steps[n][0]|steps[n][1]); seen != 0 && b.IsEmpty(p) {
			n++
		}
	}
	s.cells, s.places, s.steps = cells[:n], places[:n], steps[:n]
	next.cells, next.points, next.steps, next.grid = cells[start:n], places[start:n], steps[start:n], s.grids[s.rules]
	next.bare = b.Empties() - len(next.cells)
	return next
}

// winsByThreats reports whether the latest position is won by threat logic or, as far as its turn shows, by fours.
func (s *sampler) winsByThreats(t selfplay.Turn) bool {
	b := &s.board
	own, other := b.Threats(b.Turn()), b.Threats(b.Turn().Other())
	unstoppable := own&(pattern.FourThree|pattern.DoubleThree) != 0 && other&pattern.AnyFour == 0
	return t.Score().Wins() && (unstoppable || b.At(t.Best).Threat(b.Turn())&pattern.AnyFour != 0)
}

// movesOf returns the policy targets of the position, from its turn and those after it.
func (s *sample) movesOf(turns []selfplay.Turn) (moves [vec.Queries]cellSet) {
	add := func(target, turn int) {
		// In a lost position any move is as good as the search's.
		if cell, found := slices.BinarySearch(s.points, turns[turn].Best); found && !turns[turn].Score().Loses() {
			moves[target].add(cell)
		}
	}
	add(bestMove, 0)
	for i := 1; i < len(turns) && i <= 2*laterMoves && turns[i-1].Played == turns[i-1].Best; i++ {
		if i == 1 {
			add(bestReply, i)
		} else if i%2 == 0 {
			add(laterMove, i)
		}
	}
	return moves
}

func lambdaFor(rules game.Rules) float32 {
	if rules.K > nnue.K {
		return longLambda
	}
	return lambda
}

// valuesOf returns each turn's value targets. They look ahead for as long as the
// best move was played; the first is the λ-return (Sutton 1988).
func valuesOf(turns []selfplay.Turn, lambda float32) [][valueTargets]float32 {
	values := make([][valueTargets]float32, len(turns))
	for i, t := range slices.Backward(turns) {
		own := sigmoid(float32(t.Value) / eval.Scale)
		values[i] = [...]float32{own, own, own}
		if v := t.Score(); i+1 < len(turns) && t.Played == t.Best && !v.Wins() && !v.Loses() {
			values[i][lambdaValue] += lambda * (1 - values[i+1][lambdaValue] - own)
			values[i][finalValue] = 1 - values[i+1][finalValue]
		}
	}
	return values
}
