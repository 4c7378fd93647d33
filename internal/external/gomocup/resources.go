package gomocup

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
)

// What the process needs besides its table, in megabytes.
const (
	programMB   = 26 // code, the runtime and the pattern tables
	perThreadMB = 2
	// secondNetworkMB is for a rule with a network of its own: START has loaded freestyle's before INFO names the rule.
	secondNetworkMB = 10
	// defaultHashMB is the table under a max_memory that would allow more.
	defaultHashMB = 32
)

// besidesMB returns the least that a brain needs besides its table.
func besidesMB(threads int) int { return programMB + perThreadMB*threads }

// spareMB returns what else the process may come to need.
func (s *settings) spareMB() int { return secondNetworkMB + s.hostMB }

// engineOptions returns the options that fit max_memory.
func (s *settings) engineOptions() (engine.Options, error) {
	options := s.options
	if options.Threads == 0 {
		options.Threads = runtime.NumCPU()
	}
	if s.memory == 0 {
		return options, nil
	}
	besides := int64(besidesMB(options.Threads))
	freeMB := s.memory>>20 - besides
	if freeMB < 1 {
		return options, fmt.Errorf("INFO max_memory: %d bytes is too little: at least %d are needed", s.memory, (besides+1)<<20)
	}
	if options.HashMB == 0 {
		options.HashMB = defaultHashMB
	}
	options.HashMB = int(min(int64(options.HashMB), max(freeMB-int64(s.spareMB()), 1)))
	return options, nil
}

// warnIfMemoryIsTight says so if max_memory leaves room for the brain, but not for the program around it.
func (s *session) warnIfMemoryIsTight() {
	if needMB := besidesMB(s.engineOf.Threads) + s.spareMB() + 1; s.hostMB > 0 && s.memory > 0 && s.memory>>20 < int64(needMB) && !s.searched {
		s.message(fmt.Sprintf("this program can take %d MB, which is over max_memory: the engine's own build takes less", needMB))
	}
}

// prepareEngine makes the engine match the settings.
func (s *session) prepareEngine() error {
	options, err := s.engineOptions()
	if err != nil || s.engine != nil && reflect.DeepEqual(options, s.engineOf) && s.memory == s.memoryOf {
		return err
	}
	if s.engine != nil {
		s.stopPondering()
		// The old table must go before the new one comes.
		s.engine, s.warmEngine = nil, nil
		debug.FreeOSMemory()
	}
	if s.memory > 0 {
		debug.SetMemoryLimit(s.memory - programMB<<20/2)
	} else {
		debug.SetMemoryLimit(math.MaxInt64)
	}
	// With a processor to spare, a command or a timer need not wait for the search to be preempted.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), options.Threads+1))
	s.engine, err = engine.New(options)
	s.engineOf, s.memoryOf, s.searched = options, s.memory, false
	return err
}

// warmUp does, while no clock runs, what would slow the first move: it builds the
// tables that the rules need, and claims the hash table's memory. Until max_memory
// is known it uses a tiny engine instead. Faults wait for the next move request.
func (s *session) warmUp(ctx context.Context) {
	var e *engine.Engine
	if !s.searched && s.memoryKnown && s.rules.Validate() == nil && s.prepareEngine() == nil {
		e = s.engine
	}
	s.warmUpWith(ctx, e)
}

// warmUpWith readies e for the rules, or if e is nil only what all engines share.
func (s *session) warmUpWith(ctx context.Context, e *engine.Engine) {
	b, err := game.NewBoard(s.rules)
	if err != nil || s.searched || s.warmRules == s.rules && s.warmEngine == e {
		return
	}
	s.warmRules, s.warmEngine = s.rules, e
	if e == nil {
		tiny := s.options
		tiny.Threads, tiny.HashMB = 1, 1
		e, err = engine.New(tiny)
		if err != nil {
			return
		}
	}
	_, _ = e.Analyze(ctx, b, engine.Limits{Nodes: 1}) // only its side effects matter
	e.Clear()
}

func (s *session) clearTable() {
	if s.searched {
		s.engine.Clear()
		s.searched = false
	}
}
