package gomocup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/study/book"
)

// A script that is piped in ends before its searches do. It still wants the
// answers, but a manager that has gone wants the process gone too.
const (
	graceAfterEOF       = time.Second
	graceAfterScriptEnd = 200 * time.Millisecond
	// scriptEndWindow tells a script's END from a manager's, which comes later than this after the request.
	scriptEndWindow = 10 * time.Millisecond
)

// reportGap is the least time between two reports of more lines than a GUI can draw at once.
const reportGap = 250 * time.Millisecond

// move searches p, and answers with the best move.
func (s *session) move(ctx context.Context, p position, asked time.Time) error {
	b, err := s.boardToSearch(p)
	if err != nil {
		return err
	}
	openings, exclude, err := s.guidance(ctx, b)
	if err != nil {
		return err
	}
	var decision game.Decision
	found, err := s.search(ctx, asked, s.report, func(ctx context.Context, limits engine.Limits) (err error) {
		limits.Exclude = exclude
		player := book.Engine{Engine: s.engine, Book: openings}.Player(limits)
		decision, err = player.Move(ctx, game.Request{Board: b, Clock: limits.Clock})
		return err
	})
	if err != nil {
		return err
	}
	s.answer(decision.Cell)
	s.learn(ctx, b, found, len(exclude) == 0)
	if s.ponder && b.Play(decision.Cell) == nil && !b.Over() {
		s.startPondering(ctx, b)
	}
	return nil
}

// boardToSearch makes p the position, and returns it if the brain can move there.
func (s *session) boardToSearch(p position) (*game.Board, error) {
	if err := s.checkSettings(); err != nil {
		return nil, err
	}
	b, err := p.board(s.rules)
	if err != nil {
		return nil, fmt.Errorf("the game is over: %w", err) // the rules and each stone have been checked
	}
	s.position = p
	switch {
	case b.Winner() != game.Empty:
		return nil, fmt.Errorf("the game is over: %s has won with %s", b.Winner(), s.grid().points(b.WinningLine()...))
	case b.Over():
		return nil, errors.New("the game is over: the board is full")
	case len(s.blocked) > 0 && len(without(playable(b), s.blocked)) == 0:
		return nil, errors.New("every move is blocked: send YXBLOCKRESET")
	}
	return b, nil
}

// checkSettings reports what INFO could not, and readies the engine.
func (s *session) checkSettings() error {
	if s.leaving {
		return errors.New("the manager has left")
	}
	replaced, err := s.takeFaults()
	s.warn(replaced)
	if err != nil {
		return err
	}
	if s.continuous() {
		return fmt.Errorf("INFO rule: %d asks for a continuous game, which is not supported: choose a single game", s.ruleCode)
	}
	if err := s.rules.Validate(); err != nil {
		return fmt.Errorf("%w (INFO win_length sets k)", err)
	}
	if err := s.prepareEngine(); err != nil {
		return err
	}
	s.warnIfMemoryIsTight()
	s.warnIfNetworkIsUnused()
	return nil
}

// warnIfNetworkIsUnused says so, once, if INFO has chosen a game that the user's network cannot evaluate.
func (s *session) warnIfNetworkIsUnused() {
	k := s.rules.K
	if s.options.Network == nil || k == s.checkedK {
		return
	}
	s.checkedK = k
	if w, err := nnue.ParseWeights(s.options.Network); err == nil && !w.Evaluates(k) {
		s.message(fmt.Sprintf("--network has no effect: it was not trained for %d in a row", k))
	}
}

// search runs ask within the manager's limits, and listens to the manager meanwhile. It returns
// the last of the iterations. A GUI is shown each as it ends, and any other manager the last.
func (s *session) search(ctx context.Context, asked time.Time, show func(engine.Analysis), ask func(context.Context, engine.Limits) error) (latest engine.Analysis, err error) {
	if asked.Before(s.lastAnswer) {
		asked = s.lastAnswer
	}
	limits, deadline := s.limits(time.Since(asked))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if deadline > 0 {
		defer time.AfterFunc(deadline, stop).Stop()
	}
	progress, done := make(chan engine.Analysis), make(chan error)
	limits.Progress = func(a engine.Analysis) { progress <- a }
	s.searched = true
	go func() { done <- ask(ctx, limits) }()

	// A timer that outlives the search only cancels its context again.
	stopOn := func(lines []line) {
		if grace, stopping := s.stopRequested(lines, asked); stopping {
			time.AfterFunc(grace, stop)
		}
	}
	stopOn(s.in.queue)
	var shownAt time.Time
	for shown := true; ; {
		select {
		case latest = <-progress:
			shown = (s.gui || s.detail != 0) && (len(latest.Lines) <= mostLogged || time.Since(shownAt) >= reportGap)
			if shown {
				show(latest)
				shownAt = time.Now()
			}
		case batch, open := <-s.in.arrivals():
			s.in.add(batch, open)
			stopOn(batch)
		case err := <-done:
			if !shown && latest.Depth > 0 {
				show(latest)
			}
			s.lastAnswer = time.Now()
			s.charge(s.lastAnswer.Sub(asked))
			return latest, err
		}
	}
}

// stopRequested reports whether the lines that follow a request, or the end of the input,
// stop its search, and how soon. It leaves the lines to be executed in their turn.
func (s *session) stopRequested(lines []line, asked time.Time) (grace time.Duration, stopping bool) {
	for _, l := range lines {
		switch end := strings.EqualFold(l.text, "END"); {
		case end && l.at.Sub(asked) < scriptEndWindow:
			return graceAfterScriptEnd, true
		case end:
			s.leaving = true
			return 0, true
		case strings.EqualFold(l.text, "YXSTOP"), strings.EqualFold(l.text, "STOP"):
			return 0, true
		}
	}
	return graceAfterEOF, s.in.closed
}
