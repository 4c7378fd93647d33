package web

import (
	"context"
	"fmt"
	"net"
	"net/http/httptest"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"inarow.example/inarow/game"
)

// BenchmarkCrowd has 30 people ask for full-strength moves without a pause. An
// operation is a move for each. It reports the slowest answer as a multiple of
// the time limit, and the memory that the process has taken from the system.
func BenchmarkCrowd(b *testing.B) {
	const people = 30
	for _, limit := range []time.Duration{250 * time.Millisecond, time.Second} {
		for _, side := range []int{15, game.MaxSize} {
			b.Run(fmt.Sprintf("%v/%dx%d", limit, side, side), func(b *testing.B) {
				s := realSite(b)
				games, slowest := make([][]game.Cell, people), make([]time.Duration, people)
				for b.Loop() {
					var crowd sync.WaitGroup
					for i := range people {
						crowd.Go(func() {
							p := position{Rules: rules{side, side, 5, "freestyle"}, Moves: games[i]}
							if len(p.Moves) == 0 || ask[verdict](s, "position", p).Winner != "" {
								p.Moves = []game.Cell{{Col: 4 + i%6, Row: 4 + i/6}, {Col: 10, Row: 9}}
							}
							began := time.Now()
							d := resultOf[decision](b, s.send(b.Context(), "move", job{Position: p, TimeMS: limit.Milliseconds()}))
							games[i], slowest[i] = slices.Concat(p.Moves, d.Cells), max(slowest[i], time.Since(began))
						})
					}
					crowd.Wait()
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(slices.Max(slowest))/float64(limit), "slowest/limit")
				b.ReportMetric(float64(memory.Sys>>20), "MB")
			})
		}
	}
}

// realSite runs Serve itself, with the default options.
func realSite(t testing.TB) *site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	s := &site{Server: newServer(t, Options{}), t: t, http: &httptest.Server{URL: "http://" + listener.Addr().String()}}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		check(t, <-served)
	})
	return s
}

func TestServeEndsItsSearchesWhenStopped(t *testing.T) {
	var s *site
	t.Run("serving", func(t *testing.T) {
		s = realSite(t)
		s.send(context.Background(), "analyse", longJob(t))
		s.awaitSearches(1)
	})
	s.t = t
	s.awaitSearches(0)
}
