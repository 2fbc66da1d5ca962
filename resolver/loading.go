package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// builder returns a builder of layers. In a trial, the commands of the layers must not change the game.
func (c *Config) builder(isTrial bool) layers.Builder {
	run := func(st *layers.State, job loader.Job, draws *layers.Draws) (*loader.Result, error) {
		cursor := c.newCursor(st)
		cursor.cacheSize = 0 // the loader edits the store without changing its version
		cursor.isTrial = isTrial
		cursor.random = draws.Random
		cursor.loader = loader.New(&st.Store, &c.loading, job, loadHost{cursor})
		if draws.OwnStack {
			cursor.ensureInterpreter().machine.Stack = slices.Clone(draws.Stack)
		}
		result, err := cursor.loader.Load()
		after := cursor.Draws()
		st.EditEnvironment().Stack = after.stack
		draws.Random = after.random
		draws.Stack = slices.Clone(after.stack)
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
	machine := &c.ensureInterpreter().machine
	result = machine.Run(line)
	return result, c.top.id, machine.Steps
}

func (h loadHost) System(name string) string { return h.cursor.ensureInterpreter().system(name) }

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
