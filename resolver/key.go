package resolver

import (
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/resolver/internal/answers"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A Key is the name of a key, prepared so that a read need not hash it.
// It belongs to the Config that made it, and outlasts reloads.
type Key struct {
	config *Config
	id     names.ID
	column uint32 // its place among the answers of a section
}

// Key prepares a key.
func (c *Config) Key(name string) Key {
	key := c.names.Keys.Intern(name)
	c.prepared.Lock()
	defer c.prepared.Unlock()
	column, known := c.prepared.columns[key]
	if !known {
		if c.prepared.columns == nil {
			c.prepared.columns = map[names.ID]uint32{}
		}
		column = c.prepared.count.Add(1) - 1
		c.prepared.columns[key] = column
	}
	return Key{c, key, column}
}

// preparedKeys numbers keys without gaps, so that the answers of one section lie side by side in memory.
type preparedKeys struct {
	sync.Mutex
	columns map[names.ID]uint32
	count   atomic.Uint32
}

func (k Key) String() string { return k.config.names.Keys.Text(k.id) }

// answersPerResult, times the cache's size, bounds each of a cursor's tables of answers.
const answersPerResult = 64

// At is [Section.Value] for a prepared key, and quicker, as the cursor
// remembers where it led. It panics if the key belongs to another Config.
func (s Section) At(key Key) Value {
	c := s.cursor
	if e := c.byKey.Find(s.id, key.column, c.Version()); e != nil && key.config == c.config {
		return Value{c, *e, lookupKey{s.id, key.id}, anyItem}
	}
	return s.lookUpPrepared(key)
}

func (s Section) lookUpPrepared(key Key) Value {
	c := s.cursor
	if key.config != c.config {
		panic("resolver: the key was not prepared by this Config")
	}
	// The version is read before the lookup, so a write between the two can only make the answer look out of date.
	version := c.Version()
	e := c.find(s.id, s.name, key.id)
	if c.cacheSize > 0 && s.id != 0 {
		limits := answers.Limits{Columns: c.config.prepared.count.Load(), Cells: c.cacheSize * answersPerResult}
		stamp := answers.Stamp{Version: version, Environment: c.state().Environment}
		c.byKey.Put(s.id, key.column, e, stamp, limits)
	}
	return s.valueOf(key.id, e)
}
