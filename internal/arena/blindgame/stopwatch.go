package blindgame

import "time"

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
