package train

import "inarow.example/inarow/internal/arena/plot"

// plots show how a training has gone, generation by generation.
func (m *Manifest) plots() []plot.Plot {
	elo := []plot.Point{{}} // by generation, above the start
	var value, policy, speed []plot.Point
	strength := "Strength over the start, with each gate's 95% interval"
	for _, g := range m.Generations[:m.finished()] {
		if g.Gate.Games == 0 {
			strength = "Strength over the start: a step without a gate counts as 0"
		}
		x, base := float64(g.Number), elo[g.Player].Y
		elo = append(elo, plot.Point{X: x, Y: base + g.Gate.Elo, Low: base + g.Gate.Low, High: base + g.Gate.High})
		value, policy = append(value, plot.Point{X: x, Y: g.Fit.ValueError}), append(policy, plot.Point{X: x, Y: g.Fit.PolicyLoss})
		var games, seconds float64
		for _, b := range g.SelfPlay {
			games, seconds = games+float64(b.Games), seconds+b.Seconds
		}
		if seconds > 0 {
			speed = append(speed, plot.Point{X: x, Y: games / seconds})
		}
	}
	over := func(title, unit string, points []plot.Point, spread plot.Spread) plot.Plot {
		return plot.Plot{Title: title, XLabel: "Generation", YLabel: unit, WholeX: true, Series: []plot.Series{{Points: points, Spread: spread}}}
	}
	return []plot.Plot{
		over(strength, "Elo", elo, plot.ErrorBars),
		over("Value error on held-out games", "Chance of winning", value, plot.NoSpread),
		over("Policy loss on held-out games", "Nats", policy, plot.NoSpread),
		over("Self-play on one job", "Games a second", speed, plot.NoSpread),
	}
}
