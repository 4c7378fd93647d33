package web

import (
	"context"
	"fmt"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/prove"
)

// A proof's outcome and bounds are for the side to move.
type proof struct {
	Outcome    string      `json:"outcome"`
	Line       []game.Cell `json:"line,omitempty"`
	CannotWin  bool        `json:"cannot_win"`
	CannotLose bool        `json:"cannot_lose"`
	Nodes      int64       `json:"nodes"`
}

// solve proves the position's value, or a win by threats alone. Its progress is the count of nodes.
func (s *Server) solve(ctx context.Context, j *job) (any, error) {
	options := prove.Options{
		Threads:  s.options.Threads,
		HashMB:   proofHashMB,
		Progress: func(p prove.Progress) { j.out.send("progress", p.Nodes) },
	}
	switch j.Threats {
	case "":
	case "vcf":
		options.Threats = prove.VCF
	case "vct":
		options.Threats = prove.VCT
	default:
		return nil, fmt.Errorf("the threats are vcf or vct, not %q", j.Threats)
	}
	if err := s.proving.enter(ctx); err != nil {
		return nil, err
	}
	defer s.proving.leave()
	j.out.begin()
	r, err := prove.Solve(ctx, j.board, options)
	return proof{string(r.Outcome), r.Line, r.CannotWin, r.CannotLose, r.Nodes}, err
}
