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
		column = c.prepared.count.Add(1)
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
	question
	version uint64
	entry   *entry
}

const (
	fewestAnswers = 64
	// answersPerSection, times the cache's size, bounds a cursor's answers.
	answersPerSection = 256
)

// At is [Section.Value] for a prepared key, and quicker, as the cursor
// remembers where it led. It panics if the key belongs to another Config.
func (s Section) At(key Key) Value {
	c, asked := s.cursor, question{s.id, key.id}
	if at := int(uint32(s.id)*c.columns+key.column) & (len(c.answers) - 1); at < len(c.answers) {
		if a := &c.answers[at]; a.question == asked && a.version == c.state().version && key.config == c.config {
			return Value{c, a.entry, asked, anyItem}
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
		if c.displaced >= len(c.answers) {
			if size := max(fewestAnswers, 4*len(c.answers)); size <= c.cacheSize*answersPerSection {
				c.answers = make([]answer, size)
			}
			c.columns, c.displaced = c.config.prepared.count.Load()|1, 0
		}
		a, asked := &c.answers[int(uint32(s.id)*c.columns+key.column)&(len(c.answers)-1)], question{s.id, key.id}
		if a.question != asked && a.entry != nil {
			c.displaced++
		}
		*a = answer{asked, version, e}
	}
	return s.valueOf(key.id, e)
}
