package game_test

import (
	"slices"
	"strings"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

func TestEveryCellReadsBack(t *testing.T) {
	cells := gametest.Position(t, gametest.Square(game.MaxSize, 5, game.Freestyle), "").Cells(game.Empty)
	if back := gametest.Cells(t, game.FormatCells(cells)); !slices.Equal(back, cells) {
		t.Error("the cells differ")
	}
}

func TestSpellingsOfAPosition(t *testing.T) {
	want := []game.Cell{{Col: 7, Row: 7}, {Col: 8, Row: 8}, {Col: 26, Row: 9}, {Col: 51, Row: 51}}
	for _, text := range []string{"h8i9aa10az52", "H8 I9, Aa10_AZ52", "1. h8 i9 2. aa10 az52", "1.h8 2.i9 3.aa10 4.az52", "\uFEFF h8\r\n\ti9 aa10 az52\n"} {
		if got := gametest.Cells(t, text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", text, got)
		}
	}
	for _, text := range []string{"", "8", "h", "h 8", "8h", "ü8", "h8i9", "h-1", "h8!"} {
		if c, err := game.ParseCell(text); err == nil {
			t.Errorf("%q was read as %v", text, c)
		}
	}
}

func TestAMoveNumberOutOfStepIsRefused(t *testing.T) {
	if _, err := game.ParseCells("1. h8 i9 2. j10 3. k11 l12"); err == nil || !strings.HasPrefix(err.Error(), "move 4: it is numbered 3") {
		t.Errorf("got %v", err)
	}
}
