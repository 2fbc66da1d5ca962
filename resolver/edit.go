package resolver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// The methods of this file change c.own, so they run only inside a write.

// maxItems is the longest list that orx can count.
const maxItems = 1<<16 - 1

func (c *Cursor) loadStep() *step {
	if c.loader == nil {
		return nil
	}
	return c.loader.step
}

// create returns a section to edit, and makes it if it does not exist.
func (c *Cursor) create(of id) *section {
	s := c.own.edit(of)
	if !s.exists() {
		c.own.created++
		if s.order = c.own.created; c.loader != nil && c.loader.current != nil {
			s.origin = c.loader.current.origin(c.config)
		}
	}
	return s
}

func (f *File) origin(c *Config) id {
	if f.nameID == 0 {
		f.nameID = c.keys.intern(f.Name)
	}
	return f.nameID
}

// open creates each section that a header names, parents first, and returns the one that it opens.
// Outside a load, orx leaves the parent of an existing section alone.
func (c *Cursor) open(header string) id {
	type part struct {
		name ast.Span
		link ast.Link
	}
	parts := make([]part, 0, 4)
	for name, link := range ast.HeaderNames(header, ast.Span{End: len(header)}) {
		parts = append(parts, part{name, link})
	}
	var opened id
	for _, p := range slices.Backward(parts) {
		parent := opened
		if p.link == ast.LinksNobody {
			parent = noParent
		}
		opened = c.config.sections.intern(p.name.Of(header))
		existed := c.own.section(opened).exists()
		if !existed {
			c.create(opened)
		}
		if parent != 0 && (!existed || c.loader != nil) {
			c.setParent(opened, parent)
		}
	}
	return opened
}

// link gives a section a parent by name. With no child, it sets the default parent.
func (c *Cursor) link(child, parent string) {
	var of, to id
	if child != "" {
		of = c.open(child)
	}
	if parent == NoParent && of != 0 {
		to = noParent
	} else if parent != "" {
		to = c.open(parent)
	}
	if of == 0 {
		c.own.defaultParent = to
	} else {
		c.setParent(of, to)
	}
}

// setParent takes 0 or noParent, or a section that exists.
func (c *Cursor) setParent(of, parent id) {
	s := c.own.edit(of)
	former := s.parent
	if former == parent {
		return
	}
	s.parent, s.linked = parent, c.loadStep()
	c.countHeirs(former, -1)
	c.countHeirs(parent, 1)
}

func (c *Cursor) countHeirs(of id, more int32) {
	if of != 0 && of != noParent {
		c.own.edit(of).heirs += more
	}
}

func (st *state) protects(of id) bool { return st.section(of).heirs > 0 || of == st.defaultParent }

// clearSection deletes a section. One that others inherit from is only emptied, and keeps its parent.
func (c *Cursor) clearSection(of id) {
	s := c.own.section(of)
	if !s.exists() {
		return
	}
	if by := c.loadStep(); by != nil && len(s.entries) > 0 {
		setting := c.own.editSetting()
		setting.wiped = setting.wiped.set(of, wipe{s.table, by})
	}
	if c.own.protects(of) {
		c.own.edit(of).table = table{}
		return
	}
	c.setParent(of, 0)
	*c.own.edit(of) = section{}
}

// clearAll deletes every section that chosen picks, unless one that stays inherits from it.
func (c *Cursor) clearAll(chosen func(*section) bool) {
	for _, of := range c.own.ids() {
		for s := c.own.section(of); s.exists() && chosen(s) && !c.own.protects(of); s = c.own.section(of) {
			parent := s.parent
			c.clearSection(of)
			of = parent // which may have lost its last heir
		}
	}
}

// rename gives a section the name of one that does not exist. Its heirs follow it; references do not.
func (c *Cursor) rename(from, to id) {
	moved, heirs := *c.own.section(from), c.own.heirsOf(from)
	*c.own.edit(from) = section{}
	*c.own.edit(to) = moved
	if c.own.defaultParent == from {
		c.own.defaultParent = to
	}
	for _, of := range heirs {
		if of == from { // it is its own parent
			of = to
		}
		c.own.edit(of).parent = to
	}
}

// A syntax says how the text of a write is read.
type syntax uint8

const (
	asCommandSets syntax = iota // as orx's SetString: lists, references and commands, but no blocks
	asWritten                   // the same, and a text in quotes is a block
	asLiteral
)

// initEntry makes e an entry with its own origin, for a write that no file holds.
func (c *Cursor) initEntry(e *entry, key id, text string, how syntax) {
	e.from, e.key = &origin{text: text, author: ByProgram, live: c.loader == nil}, key
	if len(c.running) > 0 {
		running := c.running[len(c.running)-1].entry
		e.from.author, e.from.file, e.at = ByCommand, running.from.file, running.at
	} else if s := c.loadStep(); s != nil {
		e.from.author, e.from.file, e.at = ByCommand, s.file, s.at
	}
	if how == asLiteral {
		if strings.HasPrefix(text, "%") {
			text = "%" + text
		}
		if text != "" {
			e.meta = quotedBit
		}
		e.setText(text, textForm(text))
		return
	}
	n := ast.ValueNode(text)
	if how == asWritten && strings.HasPrefix(text, `"`) {
		if block, isBlock := ast.BlockNode(text); isBlock {
			n = block
		}
	}
	c.config.setValue(e, &n, nil)
}

// assign makes e the value of its key. It remembers the assignment in a file that this replaces.
func (c *Cursor) assign(in id, e *entry) {
	s := c.create(in)
	if old := s.find(e.key); old != nil && !e.from.appended {
		if e.from.author != ByFile {
			e.from.previous = e.pastWrites(old)
		} else if old.sameLine(e) && !old.from.appended {
			return
		} else {
			e.ownOrigin()
			e.from.previous = e.pastLoads(old)
		}
	}
	s.put(e)
}

// extend carries out a +=. With no list of its own, the section copies the nearest ancestor's as it is now.
func (c *Cursor) extend(in id, e *entry) placedError {
	e.ownOrigin()
	e.from.appended = true
	for owner, s := range c.own.lineage(in) {
		base := s.find(e.key)
		if base == nil {
			continue
		}
		if base.quoted() || base.form() == self || base.form() == reference {
			return refusedAppend(c.config.keys.text(e.key), e, base)
		}
		more := e.items()
		if e.form() == reference { // in a list it is plain text
			more = strings.Split(e.text(), "#")
		}
		if e.extend(base, more); owner != in {
			e.from.copiedFrom = owner
		}
		if base.count() <= maxItems && e.count() > maxItems && c.loader != nil {
			c.report(ast.Diagnostic{Place: e.place(), Severity: ast.Error, Rule: ast.RuleTooLong,
				Message: fmt.Sprintf("this makes a list of more than %d items, which orx miscounts; split it over two keys", maxItems)})
		}
		break
	}
	if e.from.previous == nil {
		c.reportEndless(in)
	}
	c.assign(in, e)
	return nil
}

func refusedAppend(key string, e, base *entry) placedError {
	what := "the reference " + ast.Quote(base.text())
	if base.quoted() {
		what = "a quoted block"
	}
	d := ast.Diagnostic{Place: e.place(), Severity: ast.Warning, Rule: RuleAppendRefused,
		Message: fmt.Sprintf("orx ignores this +=, because %s is %s; write out the whole list with =", ast.Quote(key), what)}
	if at := base.place(); at.Source != nil {
		d.Notes = []ast.Note{{Place: at, Message: "it is set here"}}
	}
	return &problem{ErrRefused, d}
}

func (c *Cursor) clearKey(in, key id) {
	if c.own.section(in).find(key) != nil {
		c.own.edit(in).put(&entry{key: key, meta: uint32(cleared)})
	}
}

// reportEndless reports a cycle of parents that loading runs into, as a later line may undo it before anything else sees it.
func (c *Cursor) reportEndless(of id) {
	if l := c.loader; l != nil && l.endless < maxEndlessReports && c.lookup(c.own, of, 0) == endless {
		l.endless++
		c.report((&endlessLookup{c.config, c.own, of, 0}).Diagnostic())
	}
}
