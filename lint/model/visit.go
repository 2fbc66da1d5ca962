package model

import (
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Visitor gets the links and the calls of some text. Either function may be nil.
// A link is valid only until the function returns.
type Visitor struct {
	Link func(*Link)
	Call func(*script.Call)
}

// takeLinker returns a linker, to be given back to spareLinker.
func (v *View) takeLinker(visit Visitor) *linker {
	l := v.spareLinker
	if l == nil {
		l = &linker{commands: v.Commands()}
	}
	v.spareLinker = nil
	l.emit = visit.Link
	l.onCall = visit.Call
	if l.emit == nil {
		l.emit = func(*Link) {}
	}
	return l
}

// VisitUse visits what a key names, in its name and in its resolved value.
// It leaves out % values, which [View.VisitSyntax] has.
func (v *View) VisitUse(use *Use, visit Visitor) {
	hasParts := len(use.Type.Key.Parts) > 0
	if !use.Type.Links() && !hasParts {
		return
	}
	l := v.takeLinker(visit)
	l.setEntry(use.Section.Name, use.Key)
	if hasParts {
		l.keyParts(v.keyText(use), use.Type)
	}
	if use.Type.Links() {
		for text := range script.Items(use.Value) {
			l.item(text, use.Type)
		}
	}
	v.spareLinker = l
}

// VisitComputed computes one % item of a key on a throwaway copy of the config, and visits what the result names.
func (v *View) VisitComputed(use *Use, index int, visit Visitor) error {
	item := use.Value.Item(index)
	result, err := v.Trial(item)
	if !resolver.Usable(err) {
		return err
	}
	l := v.takeLinker(visit)
	l.setEntry(use.Section.Name, use.Key)
	l.item(script.Text{Value: result, Place: item.Place()}, use.Type)
	v.spareLinker = l
	return nil
}

// keyText returns a key with the place of its nearest assignment.
func (v *View) keyText(use *Use) script.Text {
	for holder := range v.Holders(use.Section.Name, use.Key) {
		if at := holder.Place(); at.Source != nil {
			at.End = min(at.End, at.Start+len(use.Key))
			return script.NewText(use.Key, at)
		}
	}
	return untracedText(use.Key)
}

// VisitSyntax visits what the syntax of a block names: its header, includes, references and % commands.
func (v *View) VisitSyntax(b *Block, visit Visitor) {
	l := v.takeLinker(visit)
	l.syntax(b)
	v.spareLinker = l
}
