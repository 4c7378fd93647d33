package solver

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"strings"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/breaker"
)

// This file writes certificates. Package verify defines their format.

// ErrUnfinished says that a certificate was abandoned, and what was written is useless.
var ErrUnfinished = errors.New("the search was stopped before the certificate was finished")

// A certifier writes out one side's strategy.
type certifier struct {
	*worker
	out    *bufio.Writer
	sum    hash.Hash32
	prover side
	// written holds the keys of positions whose proofs can be referred to.
	written   map[string]bool
	bytesLeft int64 // for written
	unpolled  int   // bytes since the limits were looked at
}

// A certificate of more than mostPlainLemmas, which is about a megabyte, is compressed.
const mostPlainLemmas, bufferBytes = 1000, 1 << 16

// certify writes the certificate of an outcome. If a side wins, decisive is the goal that showed it.
// It has the oldest version that will do, so that older programs can check it.
func (pool *threadPool) certify(outcome Outcome, decisive goal) error {
	pool.certifying = true
	defer func() { pool.certifying = false }()
	pool.closeZones()
	if pool.won == nil && (outcome != Draw || pool.blockers == [2]*breaker.Search{}) {
		return pool.writeCertificate(pool.Certificate, 1, outcome, decisive)
	}
	if pool.journal.Lemmas() <= mostPlainLemmas {
		return pool.writeCertificate(pool.Certificate, 2, outcome, decisive)
	}
	file := bufio.NewWriterSize(pool.Certificate, bufferBytes)
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	return cmp.Or(pool.writeCertificate(packed, 2, outcome, decisive), packed.Close(), file.Flush())
}

func (pool *threadPool) writeCertificate(out io.Writer, version int, outcome Outcome, decisive goal) error {
	w := &certifier{worker: pool.workers[0], out: bufio.NewWriter(out), sum: crc32.NewIEEE()}
	w.line(fmt.Sprint("inarow-proof ", version))
	w.line(strings.TrimSpace(positionLines(pool.root)))
	w.line("result " + string(outcome))
	var err error
	switch {
	case pool.run != nil:
		w.line("fours", attacks(pool.run)...)
	case pool.won != nil:
		err = pool.won.WriteProof(w)
	case outcome == Draw:
		err = cmp.Or(w.nonLoss(pool.turn), w.nonLoss(pool.turn.other()))
	default:
		err = w.strategy(decisive.attacker, decisive)
	}
	if err != nil {
		return err
	}
	w.line(fmt.Sprintf("end %08x", w.sum.Sum32()))
	return w.out.Flush()
}

// positionLines states the game, the stones and the side to move.
func positionLines(b *game.Board) string {
	rules := b.Rules()
	var text strings.Builder
	fmt.Fprintf(&text, "game %dx%d %d %s\n", rules.Width, rules.Height, rules.K, rules.Rule)
	for _, color := range []game.Color{game.Black, game.White} {
		text.WriteString(color.String())
		for _, c := range b.Cells(color) {
			text.WriteString(" " + c.String())
		}
		text.WriteByte('\n')
	}
	return text.String() + "turn " + b.Turn().String() + "\n"
}

// Write adds whole lines to the certificate, unless a limit has been reached.
func (w *certifier) Write(lines []byte) (int, error) {
	const bytesBetweenPolls = 1 << 12
	w.unpolled += len(lines)
	if w.unpolled >= bytesBetweenPolls {
		w.unpolled = 0
		w.report()
		if w.limitReached() {
			return 0, ErrUnfinished
		}
	}
	_, _ = w.sum.Write(lines)
	return w.out.Write(lines)
}

// nonLoss writes how a side avoids losing.
func (w *certifier) nonLoss(prover side) error {
	if prover == w.turn && w.stealsStrategy() {
		w.line("steal")
		return nil
	}
	if s := w.blockers[prover.other()]; s != nil && s.Outcome() == breaker.BreakerWins {
		return s.WriteProof(w)
	}
	return w.strategy(prover, goal{attacker: prover.other()})
}

func (w *certifier) strategy(prover side, g goal) error {
	w.prover, w.written, w.bytesLeft = prover, map[string]bool{}, w.bytes/certificateShare
	w.begin(g, noLimit)
	return w.position(w.turn)
}

// position writes the proof of the position in hand.
func (w *certifier) position(mover side) error {
	if w.empty == 0 {
		return nil
	}
	key := w.positionKey()
	if w.written[key] {
		w.line("seen")
		return nil
	}
	resolve := w.resolve
	if w.heldInDuel[w.attacker] {
		resolve = w.resolveByDuel
	}
	found := resolve(mover)
	if w.mustStop() {
		return ErrUnfinished
	}
	if !found.solved() || found.proved() != (w.prover == w.attacker) {
		return errors.New("the certificate contradicts the search, which is a fault in the solver")
	}
	switch found.reason {
	case completes:
		w.line("fours")
	case byVCF:
		w.line("fours", attacks(w.vcf.line)...)
	case byPotential:
		w.line("potential")
	case byPairing:
		w.line("pairs", w.pairer.pairs()...)
	case byBlocking:
		return w.blockers[w.attacker].WriteLeaf(w)
	default:
		w.remember(key)
		return w.moves(found, mover)
	}
	return nil
}

// moves writes the prover's move, or every try of the opponent, with what follows.
func (w *certifier) moves(found nodeResult, mover side) error {
	word, cells := "move", []cell(nil)
	if mover == w.prover {
		cells = append(cells, w.bestMove(found, mover))
	} else {
		word = "tries"
		for _, c := range found.children {
			cells = append(cells, c.cell)
		}
		if len(found.threat) > 0 {
			w.line("threat", attacks(found.threat)...)
		}
	}
	w.line(word, cells...)
	for _, c := range cells {
		w.makeMove(c, mover)
		err := w.position(mover.other())
		w.undoMove(c, mover)
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *certifier) positionKey() string {
	_, words := w.key.canonical(w.symmetries())
	key := make([]byte, 0, 8*len(words))
	for _, word := range words {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return string(key)
}

// remember notes a position while there is room. One that is not noted is only written twice.
func (w *certifier) remember(key string) {
	const mapOverhead = 56 // bytes an entry, allowing for the map's growth
	w.bytesLeft -= int64(len(key) + mapOverhead)
	if w.bytesLeft >= 0 {
		w.written[key] = true
	}
}

// line writes a line. The buffer keeps a write error until it is flushed.
func (w *certifier) line(words string, cells ...cell) {
	var text strings.Builder
	text.WriteString(words)
	for _, c := range cells {
		text.WriteString(" " + w.point(c).String())
	}
	text.WriteByte('\n')
	data := []byte(text.String())
	_, _ = w.out.Write(data)
	_, _ = w.sum.Write(data)
}

// attacks returns the attacker's moves in a run of fours.
func attacks(line []cell) []cell {
	var cells []cell
	for i := 0; i < len(line); i += 2 {
		cells = append(cells, line[i])
	}
	return cells
}
