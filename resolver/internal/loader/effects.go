package loader

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// An Effect is one thing that a line of a file does.
type Effect struct {
	Action       Action
	Section, Key names.ID
}

// An Action is a kind of Effect.
type Action uint32

// The actions. Only Assigns and Appends have a key.
const (
	Opens Action = iota
	Links
	Clears
	Assigns
	Appends
)

// Effects returns what the lines of a load that ran no command do, file by file.
func (r *Result) Effects(n *names.Names) (effects []Effect) {
	for _, request := range r.Files {
		if request.file == nil {
			continue
		}
		section := n.Sections.Find(request.Section)
		for i := range request.file.Steps {
			step := &request.file.Steps[i]
			if step.Kind == ast.Header {
				effects, section = appendHeaderEffects(effects, n, step)
			}
			for _, e := range step.Written() {
				action := Assigns
				if e.Appends() {
					action = Appends
				}
				effects = append(effects, Effect{action, section, e.Key})
			}
		}
	}
	return effects
}

func appendHeaderEffects(effects []Effect, n *names.Names, step *entry.Step) (_ []Effect, opened names.ID) {
	header := step.Name()
	for name, link := range ast.HeaderNames(header, ast.Span{End: len(header)}) {
		id := n.Sections.Find(name.Of(header))
		if name.Start == 0 {
			opened = id
		}
		if link == ast.LinksNext || link == ast.LinksNobody {
			effects = append(effects, Effect{Action: Links, Section: id})
		}
	}
	if step.Flags&ast.Clears != 0 {
		effects = append(effects, Effect{Action: Clears, Section: opened})
	}
	return append(effects, Effect{Action: Opens, Section: opened}), opened
}
