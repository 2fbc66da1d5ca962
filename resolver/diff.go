package resolver

import (
	"errors"
	"iter"

	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A Change is a key whose resolved value differs between two configs. Either value may not exist.
type Change struct {
	Section, Key  string
	Before, After Value
}

// Diff yields each resolved value that was added, removed or changed, those of heirs too.
// A % value has changed if its text has, or what it computes to with the same random draws.
// After three of them have reached a limit, only their text counts.
func Diff(before, after *Cursor) iter.Seq[Change] {
	before, after = before.Snapshot(), after.Snapshot()
	return func(yield func(Change) bool) {
		d := differ{yield: yield}
		for now := range after.Sections() {
			if !d.diffSection(before.counterpart(now), now) {
				return
			}
		}
		for was := range before.Sections() {
			if now := after.counterpart(was); !now.stored().Listed() && !d.diffSection(was, now) {
				return
			}
		}
	}
}

// DiffSections is [Diff] for some sections only, in their order, and each once. It does not go over the others.
func DiffSections(before, after *Cursor, sections []string) iter.Seq[Change] {
	before, after = before.Snapshot(), after.Snapshot()
	return func(yield func(Change) bool) {
		d := differ{yield: yield}
		seen := make(map[string]bool, len(sections))
		for _, name := range sections {
			if seen[name] {
				continue
			}
			seen[name] = true
			now := after.Section(name)
			if !d.diffSection(before.counterpart(now), now) {
				return
			}
		}
	}
}

// counterpart returns the section of the same name, which in the same config needs no search.
func (c *Cursor) counterpart(s Section) Section {
	if c.config == s.cursor.config {
		return Section{c, s.name, s.id}
	}
	return c.Section(s.name)
}

type differ struct {
	yield    func(Change) bool
	runaways limit.Runaways
}

// diffSection yields the changes of one section, and reports whether to go on.
// A section that is not listed counts as having no values, although a read would find the default parent's.
func (d *differ) diffSection(was, now Section) (more bool) {
	wasListed := was.stored().Listed()
	nowListed := now.stored().Listed()
	if nowListed {
		for key, after := range now.All() {
			before := valueIfListed(wasListed, was, key)
			if after.Exists() && !d.sameValue(before, after) && !d.yield(Change{now.name, key, before, after}) {
				return false
			}
		}
	}
	if wasListed {
		for key, before := range was.All() {
			after := valueIfListed(nowListed, now, key)
			if before.Exists() && !after.Exists() && !d.yield(Change{now.name, key, before, after}) {
				return false
			}
		}
	}
	return true
}

func valueIfListed(listed bool, s Section, key string) Value {
	if !listed {
		return Value{}
	}
	return s.Value(key)
}

func (d *differ) sameValue(a, b Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	if a.entry == b.entry && isSimpleText(a.entry) {
		return true
	}
	for i := range a.Len() {
		x, y := a.Item(i), b.Item(i)
		if x.Raw() != y.Raw() || x.IsRange() != y.IsRange() || x.IsCommand() != y.IsCommand() {
			return false
		}
		if x.IsCommand() && !d.runaways.TooMany() && d.trial(x) != d.trial(y) {
			return false
		}
	}
	return true
}

// trial returns the text by which a % value is compared.
func (d *differ) trial(v Value) string {
	text, err := v.Trial()
	d.runaways.Count(err)
	if errors.Is(err, command.ErrUnavailable) {
		return Diagnose(err).Message // which has the arguments of a command that was not run
	}
	return text
}
