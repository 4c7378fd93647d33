package gomocup

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/search"
)

const (
	maxThreads = 256
	// maxHashLog is the binary logarithm of the largest hash_size, in KB.
	maxHashLog = 24
	// unset marks a time that the manager has not given, because zero has a meaning.
	unset time.Duration = math.MinInt64
	// defaultTurn applies when nothing at all limits a search.
	defaultTurn = time.Second
	// fastestNodes is the search that is "as fast as possible" yet sees simple threats.
	fastestNodes = 500
)

// settings are what INFO has set.
type settings struct {
	rules   game.Rules
	options engine.Options
	depth   int
	nodes   int64
	memory  int64 // bytes; 0 is unlimited
	hostMB  int
	ponder  bool
	// memoryKnown says that max_memory has come, even if as 0.
	memoryKnown bool

	turn, match, left, increment time.Duration
	// leftIsFresh says that time_left has come since the last move, and so outranks timeout_match.
	leftIsFresh bool

	// gui says that a person is watching, who wants progress and keeps the table between games.
	gui         bool
	detail      int // the bits of show_detail
	databaseUse databaseUse
	readOnly    bool

	ruleCode int64
	gameType int64
	// gameTypeKnown says that game_type has come, as it does from Piskvork and never from Yixin-Board.
	gameTypeKnown bool

	// faults are the impossible values, kept for the next move request because INFO has no reply.
	faults []fault
}

// A fault is an impossible value of a key.
type fault struct {
	key, text string
	replaced  bool // by a later value
}

func newSettings(brain Brain) settings {
	s := settings{
		rules: game.Rules{K: brain.K, Rule: brain.Rule}, options: brain.Engine,
		depth: brain.Limits.Depth, nodes: brain.Limits.Nodes, hostMB: brain.HostMB,
		turn: unset, match: unset, left: unset,
	}
	if brain.Limits.Time > 0 {
		s.turn = brain.Limits.Time
	}
	return s
}

func millis(n int64) time.Duration {
	return time.Duration(max(min(n, unlimitedTime), -unlimitedTime)) * time.Millisecond
}

// An infoKey is a key's range of values, and its effect.
type infoKey struct {
	min, max int64
	set      func(s *settings, n int64)
}

var infoKeys = map[string]infoKey{
	"TIMEOUT_TURN":   {0, math.MaxInt64, func(s *settings, n int64) { s.turn = millis(n) }},
	"TIMEOUT_MATCH":  {0, math.MaxInt64, func(s *settings, n int64) { s.match = millis(n); s.resetClock() }},
	"TIME_LEFT":      {math.MinInt64, math.MaxInt64, func(s *settings, n int64) { s.setLeft(millis(n)); s.leftIsFresh = s.left != unset }},
	"TIME_INCREMENT": {0, math.MaxInt64, func(s *settings, n int64) { s.increment = millis(n) }},
	"MAX_MEMORY":     {0, math.MaxInt64, func(s *settings, n int64) { s.memory, s.memoryKnown = n, true }},
	"WIN_LENGTH":     {1, game.MaxSize, func(s *settings, n int64) { s.rules.K = int(n) }},
	"RULE":           {0, math.MaxInt64, (*settings).setRule},
	"GAME_TYPE":      {math.MinInt64, math.MaxInt64, (*settings).setGameType},
	// Yixin-Board sends -1 for no limit.
	"MAX_DEPTH":  {-1, math.MaxInt32, func(s *settings, n int64) { s.depth = int(max(n, 0)) }},
	"MAX_NODE":   {-1, math.MaxInt64, func(s *settings, n int64) { s.nodes = max(n, 0) }},
	"HASH_SIZE":  {0, 1 << maxHashLog, func(s *settings, n int64) { s.options.HashMB = int(max(n>>10, min(n, 1))) }},
	"THREAD_NUM": {0, maxThreads, func(s *settings, n int64) { s.options.Threads = int(max(n, 1)) }},
	"PONDERING":  {0, 1, func(s *settings, n int64) { s.ponder = n == 1 }},

	"SHOW_DETAIL":       {0, math.MaxInt32, func(s *settings, n int64) { s.detail = int(n) }},
	"USEDATABASE":       {0, 1, func(s *settings, n int64) { s.databaseUse = databaseOff + databaseUse(n) }},
	"DATABASE_READONLY": {0, 1, func(s *settings, n int64) { s.readOnly = n == 1 }},
}

// The search's margins are keys too, for a tuner.
func init() {
	for _, p := range search.Parameters() {
		infoKeys[strings.ToUpper(p.Name)] = infoKey{int64(p.Min), int64(p.Max), func(s *settings, n int64) { s.setMargin(p.Name, int(n)) }}
	}
}

// setMargin makes a new map, since the old one records what the engine was made with.
func (s *settings) setMargin(name string, value int) {
	margins := make(map[string]int)
	maps.Copy(margins, s.options.Margins)
	margins[name] = value
	s.options.Margins = margins
}

func (s *settings) set(name, value string) {
	key, known := infoKeys[name]
	if !known {
		return
	}
	name = strings.ToLower(name)
	for i := range s.faults {
		s.faults[i].replaced = s.faults[i].replaced || s.faults[i].key == name
	}
	switch n, err := strconv.ParseInt(value, 10, 64); {
	case errors.Is(err, strconv.ErrSyntax): // too large a number reads as the largest
		s.refuse(name, "%s is not a whole number", quote(value))
	case n < key.min:
		s.refuse(name, "%d is less than %d", n, key.min)
	case n > key.max:
		s.refuse(name, "%d is more than %d", n, key.max)
	default:
		key.set(s, n)
	}
}

// refuse notes a fault. Of each key's it keeps the first and the latest.
func (s *settings) refuse(key, format string, args ...any) {
	ofKey := func(f fault) bool { return f.key == key }
	if first := slices.IndexFunc(s.faults, ofKey); first >= 0 {
		s.faults = append(s.faults[:first+1], slices.DeleteFunc(s.faults[first+1:], ofKey)...)
	}
	s.faults = append(s.faults, fault{key: key, text: "INFO " + key + ": " + fmt.Sprintf(format, args...)})
}

// takeFaults returns the faults that a later value has replaced, and the others as one error.
func (s *settings) takeFaults() (replaced []string, err error) {
	var standing []string
	for _, f := range s.faults {
		if f.replaced {
			replaced = append(replaced, f.text+"; a later value has replaced it")
		} else {
			standing = append(standing, f.text)
		}
	}
	s.faults = nil
	if len(standing) > 0 {
		err = errors.New(strings.Join(standing, "; "))
	}
	return replaced, err
}

// continuousBit of INFO rule asks Piskvork's brains to play on after a five. Alone, it is Yixin-Board's renju.
const continuousBit = 2

func (s *settings) fromPiskvork() bool { return s.gameTypeKnown && !s.gui }

func (s *settings) setRule(code int64) {
	base := code
	if s.fromPiskvork() {
		base &^= continuousBit
	}
	rule, known := ruleOfCode(base)
	if !known {
		s.refuse("rule", "%d is not supported: use 0 (freestyle), 1 (standard), 4 (renju), 8 or 9 (caro), without 2 for a continuous game", code)
		return
	}
	s.rules.Rule, s.ruleCode = rule, code
}

func (s *settings) setGameType(gameType int64) {
	s.gameType, s.gameTypeKnown = gameType, true
	if s.ruleCode == continuousBit {
		s.setRule(s.ruleCode)
	}
}

// continuous reports whether the game goes on after a five. Piskvork also sends
// the bit in its tournaments, game_type 2 and 3, but there the first five ends the game.
func (s *settings) continuous() bool {
	const tournament = 2
	return s.fromPiskvork() && s.ruleCode&continuousBit != 0 && s.gameType < tournament
}

func (s *settings) setLeft(left time.Duration) {
	// Without a match clock some managers send 0 where the protocol wants unlimitedTime.
	s.left = left
	if left == millis(unlimitedTime) || left <= 0 && s.match == 0 {
		s.left = unset
	}
}

func (s *settings) resetClock() {
	if s.leftIsFresh {
		return
	}
	s.left = unset
	if s.match > 0 {
		s.setLeft(s.match)
	}
}

// charge runs the match clock down, for managers that do not send time_left.
func (s *settings) charge(used time.Duration) {
	s.leftIsFresh = false
	if s.left != unset {
		s.left += s.increment - used
	}
}

// moveOverhead is the part of a time limit that is kept for stopping the search and
// for the answer's way to the manager.
func moveOverhead(limit time.Duration) time.Duration {
	return min(6*time.Millisecond+limit/50, limit/2, 150*time.Millisecond)
}

// limits returns the limits of a search that was asked for waited ago, and the
// time after which it must have stopped, or 0 if there is none.
func (s *settings) limits(waited time.Duration) (limits engine.Limits, deadline time.Duration) {
	limits = engine.Limits{Depth: s.depth, Nodes: s.nodes}
	fastest := engine.Limits{Depth: s.depth, Nodes: fastestNodes}
	turn := s.turn
	if turn == unset && s.left == unset && s.depth == 0 && s.nodes == 0 {
		turn = defaultTurn
	}
	if turn != unset {
		limits.Time = turn - moveOverhead(turn) - waited
		if limits.Time <= 0 {
			return fastest, 0
		}
		deadline = limits.Time
	}
	if s.left != unset {
		// Every remaining move costs something, however quickly it is made.
		const forLastMoves = 50 * time.Millisecond
		left := s.left - forLastMoves - moveOverhead(s.left) - waited
		if left <= 0 {
			return fastest, 0
		}
		limits.Clock = game.Clock{Game: left, Increment: s.increment}
		if deadline == 0 || left < deadline {
			deadline = left
		}
	}
	return limits, deadline
}
