package resolver

import (
	"sync"
	"sync/atomic"
)

// A Key is the name of a key, prepared so that a read need not hash it.
// It belongs to the Config that made it, and outlasts reloads.
type Key struct {
	config *Config
	id     id
	column uint32 // its place among the answers of a section
}

// Key prepares a key.
func (c *Config) Key(name string) Key {
	key := c.keys.intern(name)
	c.prepared.Lock()
	defer c.prepared.Unlock()
	column, known := c.prepared.columns[key]
	if !known {
		if c.prepared.columns == nil {
			c.prepared.columns = map[id]uint32{}
		}
		column = c.prepared.count.Add(1) - 1
		c.prepared.columns[key] = column
	}
	return Key{c, key, column}
}

// preparedKeys numbers keys without gaps, so that the answers of one section lie side by side in memory.
type preparedKeys struct {
	sync.Mutex
	columns map[id]uint32
	count   atomic.Uint32
}

func (k Key) String() string { return k.config.keys.text(k.id) }

// An answer is where a prepared key of a section led, in one version of the config.
type answer struct {
	version uint64
	entry   *entry
}

// answersPerSection, times the cache's size, bounds a cursor's answers.
const answersPerSection = 1024

// answers is a table with a column for each prepared key, and a row for each section that has been read.
type answers struct {
	cells   []answer
	rows    []uint32 // where each section's row starts; the row at 0 stays empty
	columns uint32
	refused int // answers that found no place since the table was laid out
}

// place returns the cell for an answer, or nil if there is none to spare.
func (t *answers) place(c *Config, of id, column uint32) *answer {
	if column >= t.columns || t.lacksRoomFor(of, c.cacheSize*answersPerSection) {
		// Starting afresh only after this many makes it a small cost for each.
		if t.refused++; t.refused > len(t.cells)+int(of)/16 {
			clear(t.rows)
			t.columns, t.refused = c.prepared.count.Load(), 0
			t.cells = append(t.cells[:0], make([]answer, t.columns)...)
		}
		return nil
	}
	if more := int(of) + 1 - len(t.rows); more > 0 {
		t.rows = append(t.rows, make([]uint32, more)...)
	}
	if t.rows[of] == 0 {
		t.rows[of] = uint32(len(t.cells))
		t.cells = append(t.cells, make([]answer, t.columns)...)
	}
	return &t.cells[t.rows[of]+column]
}

func (t *answers) lacksRoomFor(of id, most int) bool {
	return len(t.cells)+int(t.columns) > most && (int(of) >= len(t.rows) || t.rows[of] == 0)
}

// At is [Section.Value] for a prepared key, and quicker, as the cursor
// remembers where it led. It panics if the key belongs to another Config.
func (s Section) At(key Key) Value {
	c := s.cursor
	if t := &c.answers; int(s.id) < len(t.rows) && key.column < t.columns {
		if a := &t.cells[t.rows[s.id]+key.column]; a.version == c.state().version && key.config == c.config {
			return Value{c, a.entry, question{s.id, key.id}, anyItem}
		}
	}
	return s.answerAnew(key)
}

func (s Section) answerAnew(key Key) Value {
	c := s.cursor
	if key.config != c.config {
		panic("resolver: the key was not prepared by this Config")
	}
	version := c.state().version // before the lookup: a write in between then only makes the answer look old
	e := c.find(s, key.id)
	if c.cacheSize > 0 && s.id != 0 && c.writing == 0 {
		if a := c.answers.place(c.config, s.id, key.column); a != nil {
			*a = answer{version, e}
		}
	}
	return s.valueOf(key.id, e)
}
