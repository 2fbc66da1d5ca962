// Package progress shows on a terminal what long work is doing, and ends it cleanly on Ctrl-C.
//
// A [Line] is redrawn in place by a timer, once the work has lasted a second. All other output to the terminal goes
// through [Line.Share], which erases the line first, so the two never mix.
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
	// delay is how long work must last before the line is shown.
	delay          = time.Second
	redrawInterval = 100 * time.Millisecond
	// maxStageWidth keeps the line short, since one that wraps could not be erased.
	maxStageWidth = 50
	// eraseRest is the terminal's code to erase from the cursor to the end of the line.
	eraseRest = "\x1b[K"
	// statusInterrupted is what shells report for Ctrl-C.
	statusInterrupted = 130
)

// A Line is a status line at the bottom of a terminal. The zero Line shows nothing.
type Line struct {
	terminal io.Writer

	mu      sync.Mutex
	stage   string
	shown   bool
	midLine bool // other output has not ended its line
	started sync.Once
}

// On returns the line of a file, which shows nothing unless that is a terminal.
func On(f *os.File) *Line {
	if !isatty.IsTerminal(f.Fd()) || os.Getenv("TERM") == "dumb" {
		return &Line{}
	}
	return &Line{terminal: f}
}

// Stage says what is being done.
func (l *Line) Stage(text string) {
	if l.terminal == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stage = text
	l.started.Do(func() { go l.redrawForever(time.Now()) })
}

// Clear erases the line, and shows nothing until the next stage.
func (l *Line) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stage = ""
	l.erase()
}

func (l *Line) redrawForever(start time.Time) {
	time.Sleep(delay)
	for {
		l.redraw(time.Since(start))
		time.Sleep(redrawInterval)
	}
}

func (l *Line) redraw(elapsed time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stage == "" || l.midLine {
		return
	}
	l.shown = true
	stage := ast.Printable(l.stage)
	fmt.Fprintf(l.terminal, "\rcfgtool: %.*s (%.1f s)"+eraseRest, maxStageWidth, stage, elapsed.Seconds())
}

func (l *Line) erase() {
	if l.shown {
		l.shown = false
		fmt.Fprint(l.terminal, "\r"+eraseRest)
	}
}

// Share returns a writer to f that takes turns with the line, if f is a terminal too.
func (l *Line) Share(f *os.File) io.Writer {
	if l.terminal == nil || !isatty.IsTerminal(f.Fd()) {
		return f
	}
	return sharedWriter{line: l, out: f}
}

type sharedWriter struct {
	line *Line
	out  io.Writer
}

func (s sharedWriter) Write(text []byte) (int, error) {
	s.line.mu.Lock()
	defer s.line.mu.Unlock()
	s.line.erase()
	if len(text) > 0 {
		s.line.midLine = text[len(text)-1] != '\n'
	}
	return s.out.Write(text)
}

// HoldInterrupts puts off Ctrl-C until release is called.
// If one has come by then, release flushes and ends the program.
func (l *Line) HoldInterrupts(flush func() error) (release func()) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	return func() {
		signal.Stop(interrupts)
		if len(interrupts) > 0 {
			l.Clear()
			_ = flush() // The status already says that output may be missing.
			os.Exit(statusInterrupted)
		}
	}
}
