package web

import (
	"testing"

	"github.com/chromedp/chromedp"

	"inarow.example/inarow/internal/engine/solver"
	"inarow.example/inarow/internal/ui/match"
)

func certificateSite(t *testing.T, name string) *site {
	strategy, err := solver.LoadFile(t.Context(), "../../engine/solver/verify/testdata/"+name)
	check(t, err)
	return newSite(t, Options{Certificate: match.NewCertificate(strategy)})
}

// playOut takes the first empty cell, until the game is over.
func (p *tab) playOut() {
	for over := `$("#play-status.over") !== null`; ; {
		p.await(over + ` || !$("#play-hint").disabled`)
		if eval[bool](p, over) {
			return
		}
		p.play("play", cells(p.t, p.board("play-board", "empty"))[0].String())
	}
}

func TestBrowserLosesToACertificate(t *testing.T) {
	p := certificateSite(t, "zones.proof").open("")
	p.awaitText("#play-certificate", "11x11, 5 in a row, freestyle: a win for black from a set position")
	p.click("#play-certificate")
	p.awaitCount("play-board", "empty", 11*11-4)
	p.await(`$("#play-pass").disabled && $("#play-level").disabled`)
	p.click("#play-draw")
	p.awaitText("#play-story", "declined")
	p.play("play", "f5")
	p.awaitText("#play-detail", "Black played")
	p.do(chromedp.Reload())
	p.awaitCount("play-board", "move ", 2)
	p.playOut()
	p.awaitText(headline, "Certificate wins")

	// The certificate held the first seat, so the computer starts.
	p.click("#preset-tictactoe")
	p.awaitCount("play-board", "empty", 8)
	p.await(`!$("#play-level").disabled`)
}

func TestBrowserPlaysEitherSideOfADraw(t *testing.T) {
	p := certificateSite(t, "3x3.proof").open("")
	p.click("#play-certificate")
	p.awaitCount("play-board", "empty", 9)
	p.click("#play-people [value=second]")
	p.awaitCount("play-board", "move ", 1)
	p.awaitText("#play-seat-0", "Certificate")
	p.await(`!$("#play-hint").disabled`)
	p.click("#play-draw")
	p.awaitText(headline, "draw")
}
