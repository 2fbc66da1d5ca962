// Package progress shows on a terminal what long work is doing, and ends it cleanly on Ctrl-C.
package progress

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/cfgtool/cfgtool/ast"
)

const (
	// Quicker work shows nothing.
	delay = time.Second
	// A line that wraps could not be erased.
	widestStage = 50
	// statusInterrupted is what shells report for Ctrl-C.
	statusInterrupted = 130
)

// A Line is the last one of a terminal. The zero Line shows nothing.
type Line struct {
	terminal io.Writer

	mu      sync.Mutex
	stage   string
	shown   bool
	midLine bool // other output has not ended its line
	ticking sync.Once
}

// On returns the line of a file, which shows nothing unless that is a terminal.
func On(f *os.File) *Line {
	if !isatty.IsTerminal(f.Fd()) || os.Getenv("TERM") == "dumb" {
		return &Line{}
	}
	return &Line{terminal: f}
}

// Stage says what is being done, or with "" that nothing is.
func (l *Line) Stage(text string) {
	if l.terminal == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stage = text; text == "" {
		l.erase()
	}
	l.ticking.Do(func() { go l.tick(time.Now()) })
}

func (l *Line) tick(start time.Time) {
	for time.Sleep(delay); ; time.Sleep(delay / 10) {
		l.mu.Lock()
		if l.stage != "" && !l.midLine {
			l.shown = true
			fmt.Fprintf(l.terminal, "\rcfgtool: %.*s (%.1f s)\x1b[K", widestStage, ast.Printable(l.stage), time.Since(start).Seconds())
		}
		l.mu.Unlock()
	}
}

func (l *Line) erase() {
	if l.shown {
		l.shown = false
		fmt.Fprint(l.terminal, "\r\x1b[K")
	}
}

// Share returns a writer to f that takes turns with the line, if f is a terminal too.
func (l *Line) Share(f *os.File) io.Writer {
	if l.terminal == nil || !isatty.IsTerminal(f.Fd()) {
		return f
	}
	return shared{l, f}
}

type shared struct {
	line *Line
	out  io.Writer
}

func (s shared) Write(text []byte) (int, error) {
	s.line.mu.Lock()
	defer s.line.mu.Unlock()
	if s.line.erase(); len(text) > 0 {
		s.line.midLine = text[len(text)-1] != '\n'
	}
	return s.out.Write(text)
}

// HoldInterrupts puts off Ctrl-C until release is called. If one has come by then, release flushes and ends the program.
func (l *Line) HoldInterrupts(flush func() error) (release func()) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	return func() {
		if signal.Stop(interrupts); len(interrupts) > 0 {
			l.Stage("")
			_ = flush() // the status already says that output may be missing
			os.Exit(statusInterrupted)
		}
	}
}
