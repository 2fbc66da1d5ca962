package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/cfgtool/cfgtool/objects"
)

const help = `Type a command and press Enter. Keys can be strung together, as in ddg.
w a s d  walk or fight   g  pick up   .  wait   q  drink   u  undo   r  redo
drop NAME   save   load   quit`

// runCommand carries out one line of input.
func (g *game) runCommand(line string) error {
	word, name, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch word {
	case "save":
		return g.save()
	case "load":
		return g.load()
	case "drop":
		return g.turn(func() error { return g.drop(name) })
	}
	keys := strings.ReplaceAll(line, " ", "")
	if strings.Trim(keys, "wasdg.qur") != "" {
		return errors.New("that is no command\n" + help)
	}
	for _, key := range keys {
		if err := g.press(key); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) press(key rune) error {
	switch key {
	case 'u':
		return g.Undo()
	case 'r':
		return g.Redo()
	case 'g':
		return g.turn(g.pickUp)
	case 'q':
		return g.turn(g.drink)
	case '.':
		return g.turn(func() error { return nil })
	}
	return g.turn(func() error { return g.walk(directions[key]) })
}

// turn makes one step of undo from an action and the monsters' answer. An action that fails halfway is taken back.
func (g *game) turn(action func() error) error {
	if g.health(g.hero()).HP <= 0 {
		return errors.New("you are dead, but you can undo or load")
	}
	if err := action(); err != nil {
		return errors.Join(err, g.Rollback())
	}
	err := objects.Scene{Top: g.top()}.Update(time.Second)
	return errors.Join(err, g.EndStep())
}

func (g *game) save() error {
	var text bytes.Buffer
	if err := g.Save(&text); err != nil {
		return err
	}
	if err := atomic.WriteFile(g.saveFile, &text); err != nil {
		return err
	}
	g.say("Saved.")
	return nil
}

func (g *game) load() error {
	file, err := os.Open(g.saveFile)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := g.Restore(file); err != nil {
		return err
	}
	g.say("Loaded.")
	return nil
}

func (g *game) applyConfig() error {
	if err := g.Refresh(); err != nil {
		return err
	}
	g.say("The config has changed.")
	return nil
}
