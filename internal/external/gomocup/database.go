package gomocup

// Yixin-Board's database is a book here. This file opens it, plays and learns
// with it, and moves it to and from other files.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/study/book"
)

// defaultDatabase lies in the working folder. Yixin-Board's file chooser shows only this ending.
const defaultDatabase = "inarow.db"

// A BookOpener opens the book at path for editing, and says what it has put into it to do so.
type BookOpener func(ctx context.Context, path string, rules game.Rules) (book.Editor, book.Transfer, error)

// A databaseUse is what INFO usedatabase has said.
type databaseUse uint8

const (
	databaseUnmentioned databaseUse = iota
	databaseOff
	databaseOn
)

var (
	errNoDatabaseBuilt = errors.New("this program is built without a database: use a copy of ttt in its place")
	errNoDatabase      = errors.New("no database is open, so nothing was changed or written")
	errReadOnly        = errors.New("the database is read-only, so nothing was changed")
)

// editor returns the open database, or nil.
func (s *session) editor() book.Editor {
	if s.databaseUse == databaseOff {
		return nil
	}
	editor, _ := s.book.(book.Editor)
	return editor
}

func (s *session) writableEditor() (book.Editor, error) {
	switch editor := s.editor(); {
	case editor == nil && s.openBook == nil:
		return nil, errNoDatabaseBuilt
	case editor == nil:
		return nil, errNoDatabase
	case s.readOnly:
		return nil, errReadOnly
	default:
		return editor, nil
	}
}

// useDatabase follows INFO usedatabase 1.
func (s *session) useDatabase(ctx context.Context) error {
	if editor := s.editor(); editor != nil {
		s.announce("LOAD", editor.Path())
		return nil
	}
	return s.openDatabase(ctx, defaultDatabase)
}

func (s *session) setDatabase(ctx context.Context, r request) error {
	return s.openDatabase(ctx, r.rows[0])
}

// openDatabase replaces the book. If it fails, the old one stays.
func (s *session) openDatabase(ctx context.Context, path string) error {
	if s.openBook == nil {
		return errNoDatabaseBuilt
	}
	s.reply("MESSAGE DATABASE LOAD START %s", printable.Line(path))
	editor, merged, err := s.openBook(ctx, path, s.rules)
	if err == nil {
		s.closeDatabase()
		s.book, s.opened, s.databaseUse = editor, editor, databaseOn
	}
	if open := s.editor(); open != nil && open.Path() != path {
		// The window's title comes from this line.
		s.reply("MESSAGE DATABASE LOAD START %s", printable.Line(open.Path()))
	}
	s.reply("MESSAGE DATABASE LOAD DONE")
	if err == nil && merged.Games+merged.Positions > 0 {
		return s.tell("read", merged, nil)
	}
	s.warn(merged.Warnings)
	return err
}

func (s *session) closeDatabase() {
	if s.opened != nil {
		_ = s.opened.Close() // each change has been committed
	}
}

func (s *session) announce(action, path string) {
	s.reply("MESSAGE DATABASE %s START %s\nMESSAGE DATABASE %[1]s DONE", action, printable.Line(path))
}

// saveDatabase has nothing to do but say so, since each change is stored as it is made.
func (s *session) saveDatabase(context.Context, request) error {
	editor := s.editor()
	if editor == nil {
		return errNoDatabase
	}
	s.announce("SAVE", editor.Path())
	s.reply("MESSAGE every change is saved in %s", printable.Line(editor.Path()))
	return nil
}

// learning reports whether searches are stored. They then take only proofs from
// the book, or else each position's first search would also be its last.
func (s *session) learning() bool {
	return s.databaseUse == databaseOn && !s.readOnly && s.editor() != nil
}

// openings returns the book to play from, or nil. A book does not know of blocked points.
func (s *session) openings() book.Book {
	if s.databaseUse == databaseOff || len(s.blocked) > 0 {
		return nil
	}
	return s.book
}

// guidance returns the book that a move in b comes from, if any, and the moves that its search is to leave out.
func (s *session) guidance(ctx context.Context, b *game.Board) (openings book.Book, exclude []game.Cell, err error) {
	if !s.learning() {
		return s.openings(), s.blocked, nil
	}
	entry, err := s.book.Look(ctx, b, 0)
	if err != nil || entry.Value.Is(engine.Loss) {
		return nil, s.blocked, err
	}
	exclude = slices.Clone(s.blocked)
	for _, m := range entry.Moves {
		if m.Value.Is(engine.Win) {
			return s.openings(), s.blocked, nil
		}
		if m.Value.Is(engine.Loss) {
			exclude = append(append(exclude, m.Cell), m.Mirrors...)
		}
	}
	if len(without(playable(b), exclude)) == 0 {
		exclude = s.blocked
	}
	return nil, exclude, nil
}

// learn stores a search of b. Unless that was free to play any move, only its moves get values.
func (s *session) learn(ctx context.Context, b *game.Board, a engine.Analysis, free bool) {
	weakened := s.options.Classic || s.options.Level != 0 && s.options.Level < engine.MaxLevel
	if !s.learning() || a.Depth == 0 || weakened {
		return
	}
	var own *book.Value
	if free {
		own = new(book.ValueOf(a.Lines[0], a.Depth))
	}
	moves := make([]book.Move, len(a.Lines))
	for i, l := range a.Lines {
		moves[i] = book.Move{Cell: l.PV[0], Value: new(book.ValueOf(l, a.Depth))}
	}
	if err := s.editor().Learn(ctx, b, own, moves); err != nil {
		s.reply("MESSAGE the search was not stored: %v", err)
	}
}

func (s *session) merge(ctx context.Context, r request) error {
	editor, err := s.writableEditor()
	if err != nil {
		return err
	}
	done, err := editor.Merge(ctx, r.rows[0], s.rules)
	return s.tell("added", done, err)
}

func (s *session) split(ctx context.Context, r request) error {
	return s.write(func(editor book.Editor, b *game.Board) (book.Transfer, error) { return editor.Split(ctx, r.rows[0], b) })
}

func (s *session) writeTree(ctx context.Context, r request) error {
	return s.write(func(editor book.Editor, b *game.Board) (book.Transfer, error) {
		return editor.WriteTree(ctx, r.rows[0], b)
	})
}

func (s *session) writeTable(ctx context.Context, r request) error {
	return s.write(func(editor book.Editor, _ *game.Board) (book.Transfer, error) {
		return editor.WriteTable(ctx, r.rows[0], s.rules)
	})
}

func (s *session) writeAllTables(ctx context.Context, r request) error {
	return s.write(func(editor book.Editor, _ *game.Board) (book.Transfer, error) {
		all, err := editor.Rules(ctx)
		if err != nil {
			return book.Transfer{}, err
		}
		return editor.WriteTable(ctx, r.rows[0], all...)
	})
}

// write runs an export from the database at the present position.
func (s *session) write(export func(book.Editor, *game.Board) (book.Transfer, error)) error {
	b, err := s.position.board(s.rules)
	if s.editor() == nil || err != nil {
		return cmp.Or(err, errNoDatabase)
	}
	done, err := export(s.editor(), b)
	return s.tell("written", done, err)
}

// tell reports a transfer, also one that ended in err after some of it was done.
func (s *session) tell(verb string, done book.Transfer, err error) error {
	switch {
	case err != nil && verb == "written", err != nil && done.Games+done.Positions == 0:
		return err
	case done.Games > 0:
		s.reply("MESSAGE games %s: %d", verb, done.Games)
	}
	s.reply("MESSAGE positions %s: %d", verb, done.Positions)
	s.warn(done.Warnings)
	return err
}

func (s *session) warn(warnings []string) {
	for _, text := range warnings[:min(len(warnings), mostLogged)] {
		s.message(text)
	}
	if len(warnings) > mostLogged {
		s.message(fmt.Sprintf("and %d more warnings", len(warnings)-mostLogged))
	}
}
