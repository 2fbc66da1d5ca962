package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
)

// These calls serve a tool that loads many variants of one config, such as each level or each edit.

// WithEarlier compiles no file again that an earlier config loaded with the same text. The new config
// starts with all the names that the earlier one has seen, and is otherwise independent of it.
func WithEarlier(earlier *Config) Option { return func(o *options) { o.earlier = earlier } }

// takeOver starts from the names of the earlier config, which its compiled files refer to, and returns those files.
func (c *Config) takeOver() *trie[*file] {
	earlier := c.earlier
	if earlier == nil {
		c.sections.init()
		c.keys.init()
		return nil
	}
	c.earlier = nil
	c.sections.copyOf(&earlier.sections)
	c.keys.copyOf(&earlier.keys)
	c.compiles.Store(earlier.compiles.Load())
	return earlier.current.Load().setting.compiled
}

func (n *names) copyOf(other *names) {
	other.mu.Lock()
	defer other.mu.Unlock()
	table := other.table.Load()
	n.salt, n.seed, n.last = other.salt, other.seed, other.last
	n.table.Store(&nameTable{slices.Clone(table.slots), slices.Clone(table.byID)})
}

// Files is [Config.Files] for what this cursor sees, so it includes what a snapshot has loaded.
func (c *Cursor) Files() []*File { return slices.Clone(c.state().setting.files) }

// Diagnostics returns the mistakes that were met while loading what this cursor sees, and the cycles that
// the given sections run into. Unlike [Config.Diagnostics], it does not go over the other sections.
func (c *Cursor) Diagnostics(sections []string) []ast.Diagnostic {
	st := c.state()
	ids := make([]id, 0, len(sections))
	for _, name := range sections {
		if of := c.config.sections.id(name); of != 0 {
			ids = append(ids, of)
		}
	}
	return ast.SortDiagnostics(slices.Concat(st.setting.diagnostics, c.config.cycles(st, ids)))
}
