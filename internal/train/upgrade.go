package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/arena/store"
)

// arenaFile is where the first release kept an unfinished stage, as a tournament, unless it had a shared database.
const arenaFile = "arena.db"

// importStage makes a journal of the games of such a stage.
func (t *trainer) importStage(ctx context.Context) error {
	if t.DB == "" && !exists(t.folder.path(arenaFile)) {
		return nil
	}
	old, err := store.ReadTrainingStage(ctx, cmp.Or(t.DB, t.folder.path(arenaFile)))
	if err != nil || old == nil {
		return err
	}
	number := t.folder.finished() + 1
	var done []Batch
	if number <= len(t.folder.Generations) {
		done = t.folder.Generations[number-1].SelfPlay
	}
	what := fmt.Sprintf("%v-%d", old.Rules.Rule, old.Rules.Width)
	records := gameRecords(old.Games)
	if old.Name == stageName(number, gateName) {
		what, records = gateName, pairRecords(old.Games)
	}
	path := t.folder.path(journalFile(number, what))
	if old.Name != stageName(number, what) || exists(path) || slices.ContainsFunc(done, func(b Batch) bool { return b.Rules == what }) {
		return nil // the training is past it
	}
	return writeJournal(path, journalHeader{Version: journalVersion, Seed: old.Seed, Nodes: old.Nodes}, records)
}

func gameRecords(games []store.TrainingGame) (records []journalRecord) {
	for _, g := range games {
		records = append(records, journalRecord{Index: g.Index, Item: g.Notes})
	}
	return records
}

// pairRecords scores the complete pairs of a gate, in whose first game the candidate is Black.
func pairRecords(games []store.TrainingGame) (records []journalRecord) {
	forBlack := map[game.Color]byte{game.Black: 2, game.Empty: 1, game.White: 0}
	for i := 1; i < len(games); i++ {
		if first, second := games[i-1], games[i]; first.Index%2 == 0 && second.Index == first.Index+1 {
			records = append(records, journalRecord{Index: first.Index / 2, Item: []byte{forBlack[first.Winner] + 2 - forBlack[second.Winner]}})
		}
	}
	return records
}
