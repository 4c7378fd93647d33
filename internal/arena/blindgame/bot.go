package blindgame

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/sandbox"
)

// The ways in which a bot's process can fail.
var (
	errSlow   = errors.New("too much CPU time")
	errIdle   = errors.New("waiting too long")
	errMemory = errors.New("too much memory")
	errEnded  = errors.New("ended")
)

// A bot is a running process that speaks the protocol.
type bot struct {
	process *sandbox.Process
	memory  int64
	// replies carries the lines that arrived together, and is closed at the end of the output.
	replies chan []reply
	closed  chan struct{}
	reading sync.WaitGroup
}

func startBot(command sandbox.Command, printed *transcript) (*bot, error) {
	command.Stderr = printed
	process, err := sandbox.Start(command)
	if err != nil {
		return nil, err
	}
	b := &bot{process: process, memory: command.Memory, replies: make(chan []reply, 1), closed: make(chan struct{})}
	b.reading.Go(func() { b.read(printed) })
	return b, nil
}

func (b *bot) close() {
	close(b.closed)
	b.process.Close()
	b.reading.Wait()
}

func (b *bot) read(printed *transcript) {
	defer close(b.replies)
	in := bufio.NewReaderSize(b.process.Stdout, 16<<10)
	var replies []reply
	for overlong := false; ; {
		line, err := in.ReadSlice('\n')
		if r, ok := parseReply(line); ok && !overlong && err == nil {
			replies = append(replies, r)
		} else {
			_, _ = printed.Write(line)
		}
		if overlong = errors.Is(err, bufio.ErrBufferFull); err != nil && !overlong {
			return
		}
		if ahead, _ := in.Peek(in.Buffered()); len(replies) > 0 && bytes.IndexByte(ahead, '\n') < 0 {
			select {
			case b.replies <- replies:
				replies = make([]reply, 0, len(replies))
			case <-b.closed:
				return
			}
		}
	}
}

// exchange sends text and passes replies to hear until it returns true. It
// returns the CPU time that the bot took, which may be at most budget; and the
// bot may spend at most patience waiting for something other than a core.
func (b *bot) exchange(ctx context.Context, text []byte, budget, patience time.Duration, hear func(reply) bool) (time.Duration, error) {
	// A bot that does not read must not block the runner.
	sent := make(chan struct{})
	go func() {
		_, _ = b.process.Stdin.Write(text) // a bot that has gone is noticed by its silence
		close(sent)
	}()
	watch := newStopwatch(b, budget, patience)
	defer watch.timer.Stop()
	for heard := false; !heard || sent != nil; {
		select {
		case replies, open := <-b.replies:
			if !open {
				return watch.used, errEnded
			}
			for _, r := range replies {
				heard = heard || hear(r)
			}
		case <-sent:
			sent = nil
		case <-watch.timer.C:
			if err := watch.look(); err != nil {
				return watch.used, err
			}
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	return watch.stop()
}

// A stopwatch times one exchange without reading the time of day.
//
// It starts counting at its first look, so that the usual exchange, which is
// over by then, costs nothing. Waiting is counted in looks, each worth the
// interval that was asked for: a busy machine, a stopped runner or a laptop's
// sleep makes looks rarer, and never makes one count for more.
type stopwatch struct {
	bot              *bot
	budget, patience time.Duration
	timer            *time.Timer
	interval         time.Duration
	started          bool
	base, used, idle time.Duration
}

func newStopwatch(b *bot, budget, patience time.Duration) stopwatch {
	interval := min(max(budget/20, time.Millisecond), 5*time.Millisecond)
	return stopwatch{bot: b, budget: budget, patience: patience, interval: interval, timer: time.NewTimer(interval)}
}

func (w *stopwatch) look() error {
	usage := w.bot.process.Usage()
	if !w.started {
		w.started, w.base = true, usage.CPU
	}
	if w.used = usage.CPU - w.base; usage.Asleep {
		w.idle += w.interval
	}
	switch {
	case w.used > w.budget:
		return errSlow
	case w.idle > w.patience:
		return errIdle
	case usage.Memory > w.bot.memory:
		return errMemory
	}
	w.interval = min(2*w.interval, 100*time.Millisecond)
	w.timer.Reset(w.interval)
	return nil
}

func (w *stopwatch) stop() (time.Duration, error) {
	if w.started {
		w.used = max(w.used, w.bot.process.Usage().CPU-w.base)
	}
	if w.used > w.budget {
		return w.used, errSlow
	}
	return w.used, nil
}

// Bounds on a transcript, in bytes.
const (
	transcriptHead = 2 << 10
	transcriptTail = 4 << 10
)

// A transcript keeps the start of what a bot prints, for its author, and the
// end, to explain its death.
type transcript struct {
	mutex      sync.Mutex
	head, tail []byte
	cut        bool
}

func (t *transcript) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	room := min(len(text), transcriptHead-len(t.head))
	t.head, t.cut = append(t.head, text[:room]...), t.cut || room < len(text)
	if t.tail = append(t.tail, text[max(0, len(text)-transcriptTail):]...); len(t.tail) > 2*transcriptTail {
		t.tail = append(t.tail[:0], t.tail[len(t.tail)-transcriptTail:]...)
	}
	return len(text), nil
}

// takeHead returns the start of what was printed since the last call.
func (t *transcript) takeHead() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := printable.Lines(string(t.head))
	if t.cut {
		text += "\n[truncated]"
	}
	t.head, t.cut = t.head[:0], false
	return text
}

// takeTail returns the end of what was printed since the last call.
func (t *transcript) takeTail() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := printable.Lines(string(t.tail))
	t.tail = t.tail[:0]
	return text
}
