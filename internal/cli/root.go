// Package cli is the command line of ttt, one file a command: flags in, a
// library call, output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs the program with the given arguments, its own name first, and
// returns the exit status.
func Main(args []string) int {
	root := newRoot()
	root.SetArgs(args[1:])
	markRunErrors(root)
	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.As(err, new(runError)) && !errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "ttt: %v\n", err)
		return exitFailed
	default:
		fmt.Fprintf(os.Stderr, "ttt: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "ttt",
		Short:         "Play, analyse and referee k-in-a-row games",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	return root
}

// version returns the module version that the Go toolchain recorded.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// interruptible returns a context that Ctrl-C or a termination signal cancels.
// A command that returns the context's error exits with status 130.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef returns an error that exits with status 2.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// A runError came from a command's work. Every other error is cobra refusing
// the command line.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// markRunErrors wraps the errors of cmd and its subcommands in runError.
func markRunErrors(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := run(cmd, args); err != nil {
				return runError{err}
			}
			return nil
		}
	}
	for _, sub := range cmd.Commands() {
		markRunErrors(sub)
	}
}
