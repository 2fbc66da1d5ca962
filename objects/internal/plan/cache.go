// Package plan compiles a section into what it takes to make an item from it.
//
// A [Plan] reads whatever is the same for each item once, and the rest for each item. It stays valid until a write
// touches something that it has read. A plan of a leaf that needs no more than constants and simple draws
// also has a [Leaf], with which a spawn cannot fail and allocates nothing.
package plan

import (
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Cache has the plans of one world.
type Cache struct {
	Cursor   *resolver.Cursor
	Registry *Registry
	Sections fault.Sections
	// IsTrial is whether the plans are for a check. They then give each quantity, weight and limit the worst value
	// that can be drawn, and pass over commands that may not run.
	IsTrial bool

	store *column.Store
	plans *simplelru.LRU[string, *Plan]
	// front has recent plans by a few bytes of their names. It spares most spawns the hashing and the list of the LRU.
	front [64]*Plan
}

// NewCache returns a cache for size plans, which must be 1 or more.
func NewCache(cursor *resolver.Cursor, registry *Registry, store *column.Store, size int) *Cache {
	c := &Cache{Cursor: cursor, Registry: registry, Sections: fault.Sections{Cursor: cursor}, store: store}
	c.plans, _ = simplelru.NewLRU(size, func(name string, sectionPlan *Plan) { // It fails only for a size below 1.
		if entry := c.frontEntry(name); *entry == sectionPlan {
			*entry = nil
		}
	})
	return c
}

// Clear drops all plans, which is needed whenever something is registered.
func (c *Cache) Clear() { c.plans.Purge() }

func (c *Cache) frontEntry(section string) **Plan {
	hash := uint(len(section))
	if hash > 0 {
		hash = hash*7 + uint(section[0])*3 + uint(section[hash-1])
	}
	return &c.front[hash%uint(len(c.front))]
}

// Cached returns the plan of a section if it is compiled and still valid, or else nil.
func (c *Cache) Cached(section string) *Plan {
	sectionPlan := *c.frontEntry(section)
	if sectionPlan != nil && sectionPlan.Section == section && sectionPlan.Reader.ValidVersion() == c.Cursor.Version() {
		return sectionPlan
	}
	return c.find(section)
}

func (c *Cache) find(section string) *Plan {
	entry := c.frontEntry(section)
	sectionPlan := *entry
	if sectionPlan == nil || sectionPlan.Section != section {
		sectionPlan, _ = c.plans.Get(section)
		*entry = sectionPlan
	}
	if sectionPlan == nil || !sectionPlan.Reader.IsValid() {
		return nil
	}
	return sectionPlan
}

// Get returns the plan of a section, which need not exist. Compiling one draws nothing and runs no command.
func (c *Cache) Get(section string) *Plan {
	sectionPlan := c.Cached(section)
	if sectionPlan == nil {
		sectionPlan = c.compile(section)
		c.plans.Add(section, sectionPlan)
		*c.frontEntry(section) = sectionPlan
	}
	return sectionPlan
}

// GetValid is [Cache.Get] outside an attempt.
// It returns nil if another goroutine's write came in the middle of compiling.
func (c *Cache) GetValid(section string) *Plan {
	c.Get(section)
	return c.Cached(section)
}
