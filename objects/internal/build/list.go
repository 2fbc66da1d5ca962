package build

import (
	"errors"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxSkipped bounds the errors that one attempt keeps of the items that it leaves out.
const maxSkipped = 1000

// buildList builds each section in a list. As in orx, it counts the items first, and reads
// each only when those before it are made, since their commands may have changed it.
func (b *Builder) buildList(p *plan.Plan, list plan.List, o Order) error {
	l := p.List(list)
	if l.Err != nil && !l.Forwards { // as in orx, a template may leave a list to those heirs that have one
		return b.skip(fault.About(l.Err, p.Reader.Place(l), l.Name()), true)
	}
	for i := range l.Value.Len() {
		if err := b.buildItem(p.List(list), i, o); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) buildItem(l *field.Lookup, index int, o Order) error {
	item := l.Value.Item(index)
	if err := b.allow(item.IsCommand()); err != nil {
		return err
	}
	name, err := item.String()
	switch {
	case !item.Exists() || b.Plans.Trial && errors.Is(err, command.ErrUnavailable):
		return nil
	case !resolver.Usable(err): // a line in which another command failed still names its section, as in orx
		return b.skip(fault.About(err, item.Place(), l.Name()), true)
	case name == "":
		b.blanks++
		return nil
	}
	o.Section = form.Reference{Name: name, From: item}
	if !b.SkipsMissing {
		_, err = b.Build(o)
		return err
	}
	return b.Nested(func() error {
		_, err := b.Build(o)
		return err
	}, func(err error) error {
		return b.skip(err, errors.Is(err, resolver.ErrUncomputed) || !b.Plans.For(name).Exists)
	})
}

// skip returns nil in place of an error, if the builder may go on without the item.
func (b *Builder) skip(err error, missing bool) error {
	if !b.SkipsMissing || !missing || errors.Is(err, fault.ErrLimit) {
		return err
	}
	if len(b.Skipped) < maxSkipped {
		b.Skipped = append(b.Skipped, b.trace(err, b.chain))
	}
	return nil
}

// Nested runs a part of the attempt. If that fails, it takes the part back, and returns what recover makes of the error.
func (b *Builder) Nested(part func() error, recover func(error) error) (err error) {
	mark, notes, kept := b.Journal.Begin(), b.Log.Mark(), false
	defer func() {
		if kept {
			b.Journal.Commit(mark)
			return
		}
		b.Journal.Abort(mark)
		b.Log.Truncate(notes)
		if err != nil && err != ErrNeedsBatch {
			err = recover(err)
		}
	}()
	err = part()
	kept = err == nil
	return err
}
