package gomocup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/study/book"
)

// A Brain holds the settings that apply until the manager changes them.
type Brain struct {
	// Version is reported by ABOUT.
	Version string
	// K and Rule are the defaults of INFO win_length and INFO rule.
	K      int
	Rule   game.Rule
	Engine engine.Options
	Limits engine.Limits
	// Book, if set, is played from.
	Book book.Book
	// OpenBook, if set, serves the database commands. The brain does not open
	// files itself, so that a program without it needs no SQLite.
	OpenBook BookOpener
	// HostMB is the memory that the rest of the program takes from max_memory.
	HostMB int
}

// Serve answers the commands on in until END, the end of the input or the end of ctx.
// INFO max_memory and INFO thread_num adjust the Go runtime of the whole process.
func Serve(ctx context.Context, brain Brain, in io.Reader, out io.Writer) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{
		version: brain.Version, book: brain.Book, openBook: brain.OpenBook,
		settings: newSettings(brain), in: newInbox(work, in), out: out, checkedK: brain.K,
	}
	defer s.stopPondering()
	defer s.closeDatabase()
	for !s.ended {
		command, ok := s.in.next(work)
		if !ok {
			return ctx.Err()
		}
		if err := s.execute(work, command); err != nil {
			s.reply("ERROR %s", oneLine(err.Error()))
		}
	}
	return s.writeErr
}

// A session is a brain's state between commands. A command that fails leaves it unchanged.
type session struct {
	version string
	settings
	position position
	rowFirst bool        // as in grid
	blocked  []game.Cell // moves that are not to be played

	book     book.Book
	openBook BookOpener
	opened   book.Editor // the book, if the session has opened it

	in       *inbox
	out      io.Writer
	writeErr error
	ended    bool
	// leaving says that END waits in the inbox. What came before it may edit the
	// database, and so is still obeyed, but in silence and without searching.
	leaving bool

	engine     *engine.Engine
	engineOf   engine.Options // what engine was made with
	memoryOf   int64          // and under which max_memory
	searched   bool           // the table holds something
	pondering  *pondering     // nil if there is none
	warmRules  game.Rules     // what warmUp last prepared
	warmEngine *engine.Engine
	checkedK   int // the last k that the user's network was checked for
	lastAnswer time.Time
}

func (s *session) reply(format string, args ...any) {
	if s.ended || s.leaving {
		return
	}
	if _, err := fmt.Fprintf(s.out, format+"\n", args...); err != nil {
		s.writeErr, s.ended = fmt.Errorf("writing to the manager: %w", err), true
	}
}

// message prints text that may hold anything.
func (s *session) message(text string) { s.reply("MESSAGE %s", oneLine(text)) }

// oneLine makes text fit for a manager's log. Yixin-Board's overflows at 8 KB.
func oneLine(text string) string {
	const longest = 1000
	return printable.Clip(printable.Line(text), longest)
}

func (s *session) grid() grid { return grid{s.rules, s.rowFirst} }

func (s *session) info(ctx context.Context, r request) error {
	key, value := firstWord(r.args)
	s.set(key, value)
	s.reconsiderPondering()
	if s.rules != s.warmRules && len(s.in.queue) == 0 { // a waiting INFO may change them again
		s.warmUpWith(ctx, nil) // and a later one the table
	}
	if key != "USEDATABASE" || s.databaseUse != databaseOn {
		return nil
	}
	if err := s.useDatabase(ctx); err != nil {
		s.message(err.Error()) // INFO has no answer
	}
	return nil
}

func (s *session) about(ctx context.Context, _ request) error {
	s.warmUp(ctx) // managers send it to wait until INFO has taken effect
	s.reply(`name="inarow", version=%q`, s.version)
	return nil
}

func (s *session) end(context.Context, request) error {
	s.ended = true
	return nil
}

func (s *session) showInfo(context.Context, request) error {
	s.gui = true
	s.reply("MESSAGE INFO MAX_THREAD_NUM %d", maxThreads)
	s.reply("MESSAGE INFO MAX_HASH_SIZE %d", maxHashLog)
	return nil
}

func (s *session) clearHash(context.Context, request) error {
	s.clearTable()
	return nil
}

// start knows Yixin-Board by its greeting, or by a width and a height with a space between them.
func (s *session) start(ctx context.Context, r request) error {
	rowFirst := !strings.Contains(r.args, ",") && (s.gui || len(integers(r.args)) == 2)
	return s.newBoard(ctx, r, rowFirst)
}

func (s *session) rectStart(ctx context.Context, r request) error { return s.newBoard(ctx, r, false) }

func (s *session) newBoard(ctx context.Context, r request, rowFirst bool) error {
	sides := integers(r.args)
	if len(sides) == 0 || len(sides) > 2 {
		return fmt.Errorf("%s is not a board size", quote(r.args))
	}
	// Whether k fits is left to the first move, because INFO win_length may follow.
	size := game.Rules{Width: sides[0], Height: sides[len(sides)-1], K: 1}
	if err := size.Validate(); err != nil {
		return err
	}
	if size.Width != s.rules.Width || size.Height != s.rules.Height {
		s.blocked = nil
	}
	s.rules.Width, s.rules.Height, s.rowFirst = size.Width, size.Height, rowFirst
	return s.restart(ctx, r)
}

func (s *session) restart(ctx context.Context, _ request) error {
	s.position = nil
	s.resetClock()
	if !s.gui {
		s.clearTable()
	}
	s.warmUp(ctx)
	s.reply("OK")
	return nil
}

func (s *session) begin(ctx context.Context, r request) error {
	if len(s.position) > 0 {
		return errors.New("BEGIN needs an empty board: send RESTART first")
	}
	return s.move(ctx, nil, r.at)
}

func (s *session) turn(ctx context.Context, r request) error {
	next, err := s.position.with(s.grid(), r.args, opponent)
	if err != nil {
		return err
	}
	return s.move(ctx, next, r.at)
}

func (s *session) play(_ context.Context, r request) error {
	next, err := s.position.with(s.grid(), r.args, own)
	if err == nil {
		s.answer(next[len(next)-1].cell)
	}
	return err
}

// answer plays the brain's move.
func (s *session) answer(c game.Cell) {
	s.position = append(s.position, stone{c, own})
	s.reply("%s", s.grid().points(c))
}

func (s *session) takeBack(_ context.Context, r request) error {
	next, err := s.position.without(s.grid(), r.args)
	if err == nil {
		s.position = next
		s.reply("OK")
	}
	return err
}

func (s *session) board(ctx context.Context, r request) error {
	next, err := parsePosition(s.grid(), r.rows)
	if err != nil {
		return err
	}
	return s.move(ctx, next, r.at)
}

func (s *session) setBoard(_ context.Context, r request) error {
	next, err := parsePosition(s.grid(), r.rows)
	if err == nil {
		s.position = next
	}
	return err
}

func (s *session) showForbidden(context.Context, request) error {
	s.reply("FORBID %s.", s.position.forbidden(s.grid()))
	return nil
}
