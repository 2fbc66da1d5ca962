package resolver

import (
	"iter"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Cursor reads and writes a [Config]. It holds a stack of sections, a source of
// random draws and a cache, so it belongs to one goroutine at a time.
type Cursor struct {
	config *Config
	// own is what the cursor reads in place of the config's current state: a snapshot, or a write in progress.
	own    *state
	top    Section
	stack  []Section
	random value.Random

	cacheSize int
	cache     *cache
	answers   answers
	family    family

	private bool // own is never published
	trying  bool // nor may the game change
	opened  int  // batches, commands and writes in progress
	writing int  // writes in progress, of which only the outermost is recorded

	machine  *command.Machine
	running  []Value          // the % values being computed
	inputs   map[question]int // if not nil, the order in which commands first read each key
	computed uint64           // how many % values have been read
	loader   *loader
	compiled *trie[*file] // of the state that is being loaded afresh
	decoding decoding
}

func (c *Cursor) state() *state {
	if c.own != nil {
		return c.own
	}
	return c.config.current.Load()
}

// Config returns the config that the cursor belongs to.
func (c *Cursor) Config() *Config { return c.config }

// Seed restarts the cursor's random draws. The same seed and the same reads give the same values.
func (c *Cursor) Seed(seed uint64) { c.random.Seed(seed, 1) }

// Refresh moves a snapshot on to the config as it is now, and drops its own writes. On another cursor it does nothing.
func (c *Cursor) Refresh() {
	if c.private {
		c.own = c.config.current.Load().fork()
	}
}

// Snapshot returns a snapshot of what this cursor sees now, which draws what this cursor would draw next.
func (c *Cursor) Snapshot() *Cursor {
	return &Cursor{config: c.config, own: c.state().fork(), private: true, trying: c.trying, random: c.random, cacheSize: c.cacheSize}
}

// Version identifies what the cursor sees. While it stays the same, so does every value as written.
func (c *Cursor) Version() uint64 { return c.state().version }

// Push makes a section the current one. It need not exist.
func (c *Cursor) Push(section string) {
	c.stack = append(c.stack, c.top)
	c.top = c.Section(section)
}

// Pop goes back to the section that was current before the last Push. With none pushed, it does nothing.
func (c *Cursor) Pop() {
	if last := len(c.stack) - 1; last >= 0 {
		c.top, c.stack = c.stack[last], c.stack[:last]
	}
}

// Current returns the current section, which has no name if none is pushed.
func (c *Cursor) Current() Section { return Section{c, c.top.name, c.top.id} }

// Section returns a handle to a section, which need not exist. The handle
// reads through this cursor, and follows later writes and reloads.
func (c *Cursor) Section(name string) Section {
	of, _ := c.config.sections.find(name)
	return Section{c, name, of}
}

func (c *Cursor) sectionByID(of id) Section {
	return Section{cursor: c, name: c.config.sections.text(of), id: of}
}

// Sections yields, oldest first, each section that a header opens or that has a key or a parent of its own.
func (c *Cursor) Sections() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for _, of := range c.state().ids() {
			if c.state().section(of).listed() && !yield(c.sectionByID(of)) {
				return
			}
		}
	}
}

// DefaultParent returns the name of the section that ends every chain of parents, or "".
func (c *Cursor) DefaultParent() string { return c.config.sections.text(c.state().defaultParent) }

// String reads a key of the current section, as [Value.String] does.
func (c *Cursor) String(key string) (string, error) {
	keyID, _ := c.config.keys.find(key)
	e := c.find(c.Current(), keyID)
	if e.form() > cleared || c.top.id == 0 {
		return c.Current().valueOf(keyID, e).String()
	}
	return e.simpleText(c.top.name)
}

// Int reads a key of the current section, as [Value.Int] does.
func (c *Cursor) Int(key string) (int64, error) { return c.Current().Value(key).Int() }

// Float reads a key of the current section, as [Value.Float] does.
func (c *Cursor) Float(key string) (float64, error) {
	keyID, _ := c.config.keys.find(key)
	e := c.find(c.Current(), keyID)
	if !e.number.isSimple(c.top.name) {
		return c.Current().valueOf(keyID, e).Float()
	}
	return e.simpleFloat()
}

// Bool reads a key of the current section, as [Value.Bool] does.
func (c *Cursor) Bool(key string) (bool, error) { return c.Current().Value(key).Bool() }

// Vector reads a key of the current section, as [Value.Vector] does.
func (c *Cursor) Vector(key string) (Vector, error) { return c.Current().Value(key).Vector() }

// Color reads a key of the current section, as [Value.Color] does.
func (c *Cursor) Color(key string) (Color, error) { return c.Current().Value(key).Color() }
