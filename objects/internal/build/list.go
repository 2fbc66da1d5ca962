package build

import (
	"errors"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxSkipped bounds the errors that one attempt keeps of the items that it leaves out.
const maxSkipped = 1000

// buildList builds each section in a list. As in orx, it counts the items first, and reads
// each only when those before it are made, since their commands may have changed it.
func (b *Builder) buildList(sectionPlan *plan.Plan, list plan.List, request Request) error {
	lookup := sectionPlan.List(list)
	// As in orx, a template may leave a list to those heirs that have one.
	if lookup.Err != nil && !lookup.IsLeftToHeirs {
		return b.skip(fault.About(lookup.Err, sectionPlan.Reader.Place(lookup), lookup.Name()))
	}
	for i := range lookup.Value.Len() {
		if err := b.buildItem(sectionPlan.List(list), i, request); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) buildItem(lookup *field.Lookup, index int, request Request) error {
	item := lookup.Value.Item(index)
	if err := b.requireBatch(item.IsCommand()); err != nil {
		return err
	}
	name, err := item.String()
	needsEngine := b.Plans.IsTrial && errors.Is(err, command.ErrUnavailable)
	switch {
	case !item.Exists() || needsEngine:
		return nil
	case !resolver.Usable(err): // As in orx, a line in which another command failed still names its section.
		return b.skip(fault.About(err, item.Place(), lookup.Name()))
	case name == "":
		b.blanks++
		return nil
	}
	request.Section = spec.Reference{Name: name, From: item}
	if !b.SkipsMissing {
		_, err = b.Build(request)
		return err
	}
	err = b.Nested(func() error {
		_, err := b.Build(request)
		return err
	})
	if err == nil || err == ErrNeedsBatch {
		return err
	}
	if errors.Is(err, resolver.ErrUncomputed) || !b.Plans.Get(name).Exists {
		return b.skip(err)
	}
	return err
}

// skip returns nil in place of an error, if the builder may go on without the item.
func (b *Builder) skip(err error) error {
	if !b.SkipsMissing || errors.Is(err, fault.ErrLimit) {
		return err
	}
	if len(b.Skipped) < maxSkipped {
		b.Skipped = append(b.Skipped, b.withChain(err, b.chain))
	}
	return nil
}

// Nested runs a part of the attempt, and takes that part back if it fails or panics.
func (b *Builder) Nested(part func() error) error {
	mark := b.Journal.Begin()
	notes := b.Log.Mark()
	succeeded := false
	defer func() {
		if succeeded {
			b.Journal.Commit(mark)
		} else {
			b.Journal.Abort(mark)
			b.Log.Truncate(notes)
		}
	}()
	err := part()
	succeeded = err == nil
	return err
}
