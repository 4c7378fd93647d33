package arena

import (
	"context"
	"errors"
	"sync"

	"inarow.example/inarow/internal/arena/match"
)

// A runnerPool lends each concurrent batch a runner of its own. A job tends to
// get back the one that it has just returned, with its processes still warm.
type runnerPool struct {
	create func() (match.Runner, error)
	mu     sync.Mutex
	idle   []match.Runner
}

func (p *runnerPool) Play(ctx context.Context, batch match.Batch) ([]match.Game, error) {
	runner, err := p.borrow()
	if err != nil {
		return nil, err
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, runner)
	}()
	return runner.Play(ctx, batch)
}

func (p *runnerPool) borrow() (match.Runner, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return p.create()
	}
	runner := p.idle[last]
	p.idle = p.idle[:last]
	return runner, nil
}

// Close must follow the last Play.
func (p *runnerPool) Close() (err error) {
	for _, runner := range p.idle {
		err = errors.Join(err, runner.Close())
	}
	return err
}
