package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// builder returns the means to load layers. With trying, the commands in them must not change the game.
func (c *Config) builder(trying bool) layers.Builder {
	run := func(st *layers.State, job loader.Job, draws *layers.Draws) (*loader.Result, error) {
		// The cursor caches nothing, since the loader edits the store behind its back.
		cursor := c.newCursor(st)
		cursor.cacheSize, cursor.trying, cursor.random = 0, trying, draws.Random
		cursor.loader = loader.New(&st.Store, &c.loading, job, loadHost{cursor})
		if draws.OwnStack {
			cursor.interpret().machine.Stack = slices.Clone(draws.Stack)
		}
		result, err := cursor.loader.Load()
		left := cursor.Draws()
		st.EditSetting().Stack = left.stack
		draws.Random, draws.Stack = left.random, slices.Clone(left.stack)
		return result, err
	}
	return layers.Builder{Run: run, NewVersion: c.newVersion}
}

// A loadHost runs the commands of a load.
type loadHost struct{ cursor *Cursor }

func (h loadHost) Run(line string, section names.ID) (result command.Result, current names.ID, steps int) {
	c := h.cursor
	outer := c.top
	defer func() { c.top = outer }()
	c.top = c.sectionByID(section)
	machine := &c.interpret().machine
	result = machine.Run(line)
	return result, c.top.id, machine.Steps
}

func (h loadHost) System(name string) string { return h.cursor.interpret().system(name) }

func (h loadHost) Text(section, key string) string {
	text, _ := h.cursor.Section(section).Value(key).String()
	return text
}

func (h loadHost) Texts(section, key string) (texts []string) {
	for item := range h.cursor.Section(section).Value(key).Items() {
		text, _ := item.String()
		texts = append(texts, text)
	}
	return texts
}
