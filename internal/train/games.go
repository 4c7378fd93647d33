package train

import (
	"context"
	"slices"

	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/train/selfplay"
)

// One game in earlyShare is played early: during the fit of the generation before,
// and so by that generation's player. This keeps workers busy while one machine fits.
const earlyShare = 4

// earlyGames returns how many of a stage's games are early.
func earlyGames(generation, games int) int {
	if generation == 1 {
		return 0
	}
	return games / earlyShare
}

// playGames plays a stage's games from one number up to another, with a generation's network.
func (t *trainer) playGames(ctx context.Context, s *stage, player, from, to int, show bool) error {
	network, err := t.folder.network(player)
	if err != nil {
		return err
	}
	return t.play(ctx, run{stage: s, networks: []queue.Blob{queue.Share(network)}, from: from, to: to}, show)
}

// playEarly plays the early games of the generation after g.
func (t *trainer) playEarly(ctx context.Context, g *Generation) error {
	for step, games := range t.Game.mix().split(t.Games) {
		early := earlyGames(g.Number+1, games)
		if early == 0 {
			continue
		}
		s, err := t.openStage(g.Number+1, t.Game, step)
		if err != nil {
			return err
		}
		err = t.playGames(ctx, s, g.Player, 0, early, false)
		s.close()
		if err != nil {
			return err
		}
	}
	return nil
}

// selfPlay completes g's games of one variant.
func (t *trainer) selfPlay(ctx context.Context, g *Generation, step int) error {
	rules := g.Game.mix()[step].name()
	if g.Game.mix().split(t.Games)[step] == 0 || slices.ContainsFunc(g.SelfPlay, func(b Batch) bool { return b.Rules == rules }) {
		return nil
	}
	s, err := t.openStage(g.Number, g.Game, step)
	if err != nil {
		return err
	}
	defer s.close()
	batch := Batch{Rules: rules, Seed: t.Seed, Games: s.items, Early: earlyGames(g.Number, s.items), Nodes: s.nodes, Branches: s.branches}
	if batch.Early > 0 {
		if err := t.playGames(ctx, s, t.folder.Generations[g.Number-2].Player, 0, batch.Early, true); err != nil {
			return err
		}
	}
	if err := t.playGames(ctx, s, g.Player, batch.Early, s.items, true); err != nil {
		return err
	}

	games := make([][]byte, s.items)
	for i := range games {
		r := s.records[i]
		games[i], batch.Seconds = r.Item, batch.Seconds+r.Seconds
	}
	file := selfplay.MarshalFile(games)
	if err := t.folder.write(gamesFile(g.Number, rules), file); err != nil {
		return err
	}
	batch.SHA256 = checksum(file)
	g.SelfPlay = append(g.SelfPlay, batch)
	if err := t.folder.save(); err != nil {
		return err
	}
	return s.remove()
}
