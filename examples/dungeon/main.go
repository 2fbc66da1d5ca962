// Dungeon is a small game for a terminal, built on the objects package. docs/objects.md walks through it.
//
//	go run ./examples/dungeon
//	go run ./examples/dungeon -config examples/dungeon/dungeon.ini
//
// With -config, each save of that file tunes the running game.
package main

import (
	"bufio"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/cfgtool/cfgtool/resolver"
)

//go:embed dungeon.ini
var builtIn []byte

type settings struct {
	config, save string
	seed         uint64
}

func main() {
	var s settings
	flag.StringVar(&s.config, "config", "", "a config `file` to load and watch, in place of the built-in one")
	flag.StringVar(&s.save, "save", "dungeon.save", "the `file` for save and load")
	flag.Uint64Var(&s.seed, "seed", 1, "the seed of the random draws")
	flag.Parse()
	if err := play(s, os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func (s settings) load() (*resolver.Config, error) {
	if s.config == "" {
		return resolver.LoadBytes("dungeon.ini", builtIn, resolver.WithSeed(s.seed))
	}
	return resolver.Load(s.config, resolver.WithSeed(s.seed))
}

// play runs the game until its input ends. Only this goroutine touches the world.
func play(s settings, in io.Reader, out io.Writer) error {
	config, err := s.load()
	if err != nil {
		return err
	}
	g, err := newGame(config.Cursor(), s.save, out)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	reloads := make(chan error)
	if s.config != "" {
		config.AddCheck(g.Check)
		config.Subscribe(func(u resolver.Update) { send(ctx, reloads, u.Err) })
		go func() { send(ctx, reloads, config.Watch(ctx)) }()
	}
	lines := readLines(ctx, in)
	g.say(help)
	for {
		g.draw()
		select {
		case err = <-reloads:
			if err == nil {
				err = g.applyConfig()
			}
		case line, more := <-lines:
			if !more || line == "quit" {
				return nil
			}
			err = g.runCommand(line)
		}
		if err != nil {
			fmt.Fprintln(out, "No:", err)
		}
	}
}

func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			send(ctx, lines, scanner.Text())
		}
	}()
	return lines
}

func send[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
