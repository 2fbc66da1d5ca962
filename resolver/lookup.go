package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// MaxChain is the most parents and references that one lookup follows.
const MaxChain = 4096

// These stand in for the entry of a key that has none.
var (
	absent = &nothing.entries[0]
	// endless is for a lookup that runs in a circle, or past MaxChain.
	endless = &entry{meta: uint32(reference)}
)

// lookup returns the entry that gives a key its value: absent if there is none, or endless.
// Every read, explanation and check comes through here.
func (c *Config) lookup(st *state, asked, key id, trail *trail) *entry {
	at := asked
	for range MaxChain {
		s := st.section(at)
		e := s.find(key)
		if trail != nil && !trail.add(hop{at, key, e}) {
			break
		}
		switch {
		case e == nil:
			if at = st.parentOf(at, s); at == 0 {
				return absent
			}
		case e.form() != reference:
			return e
		default:
			if at = e.from.section; at == 0 {
				at = asked
			} else if e.from.chained {
				at = c.chainedTarget(st, e)
			}
			if e.from.key != 0 {
				key = e.from.key
			}
		}
	}
	return endless
}

func (c *Config) chainedTarget(st *state, e *entry) id {
	name, _, _ := strings.Cut(e.text()[1:], ".")
	return c.sectionID(st, name)
}

// sectionID returns the section that a read of name looks in, or 0. orx would
// create an absent A@B as an empty heir of B, which reads the same as B.
func (c *Config) sectionID(st *state, name string) (found id) {
	if found = c.sections.id(name); found != 0 || strings.IndexByte(name, '@') < 0 {
		return found
	}
	for part := range ast.HeaderNames(name, ast.Span{End: len(name)}) {
		if found = c.sections.intern(part.Of(name)); st.section(found).exists() {
			break
		}
	}
	return found
}

// A hop is one section that a lookup looked in, and what it found there.
type hop struct {
	section, key id
	entry        *entry
}

// A trail records a lookup.
type trail struct {
	hops []hop
	seen map[hop]int
	// loop is the hops that repeat for ever, if the lookup came back to one.
	loop []hop
}

func (t *trail) add(h hop) (goOn bool) {
	const searched = 16
	first, again := t.seen[h]
	for i := 0; i < min(len(t.hops), searched) && !again; i++ {
		first, again = i, t.hops[i] == h
	}
	if again {
		t.loop = t.hops[first:]
		return false
	}
	if len(t.hops) >= searched {
		if t.seen == nil {
			t.seen = map[hop]int{}
		}
		t.seen[h] = len(t.hops)
	}
	t.hops = append(t.hops, h)
	return true
}
