package model

import (
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// codeUses is what the game's code does with its strings, as far as the schema knows the functions.
type codeUses struct {
	links []Link
	kinds map[string]schema.Kinds // by the name of the section
	// untyped has the strings that are also used in some other way, which may declare them.
	untyped map[string]bool
	// settable has the strings that are used other than in a call that only reads config.
	settable map[string]bool
}

func (c *sharedCache) codeUses(code *project.Code) *codeUses {
	return c.code.Get(code, func() *codeUses {
		uses := &codeUses{kinds: map[string]schema.Kinds{}, untyped: map[string]bool{}, settable: map[string]bool{}}
		for _, literal := range code.Literals() {
			if !uses.settable[literal.Text] && !isReadingCall(literal.Call) {
				uses.settable[literal.Text] = true
			}
			link, typed := c.linkOf(literal)
			if !typed {
				uses.untyped[literal.Text] = true
				continue
			}
			uses.links = append(uses.links, link)
			uses.kinds[literal.Text] = uses.kinds[literal.Text].With(link.Kinds)
		}
		return uses
	})
}

// isReadingCall tells by a function's name whether it only reads config.
func isReadingCall(function string) bool {
	lower := strings.ToLower(function)
	return strings.Contains(lower, "get") || strings.Contains(lower, "has") || strings.Contains(lower, "section")
}

// linkOf reports whether a string is passed to a function that takes it as the name of something that is there.
func (c *sharedCache) linkOf(literal project.Literal) (Link, bool) {
	// Scroll's level editor comes with config of its own.
	isEditor := strings.HasPrefix(path.Base(literal.File()), "ScrollEd")
	if literal.Call == "" || isEditor || strings.Contains(literal.Text, `\`) {
		return Link{}, false
	}
	function := c.schema.Function(literal.Call)
	if function == nil || literal.Argument >= len(function.Params) {
		return Link{}, false
	}
	link := Link{Place: literal.Place, Role: InCode, Effect: Names, Certain: true, Required: true}
	as, _ := Classify(literal.Text, &function.Params[literal.Argument])
	switch {
	case as == nil:
		return link, false
	case as.Form == schema.Section:
		link.Target = SectionTarget(literal.Text)
		link.Kinds = as.Kinds
	case as.Form == schema.Uses:
		link.Target = Target{Category: Category(as.Namespace.Name), Name: literal.Text}
	default:
		return link, false
	}
	return link, true
}

// CodeLinks returns the strings that the game's code passes to the functions of the schema's [Calls], as names
// of things that should be there. The caller must not change them.
func (v *View) CodeLinks() []Link { return v.Game.cache.codeUses(v.Code).links }

// CodeMayDeclare reports whether the code has a string elsewhere than in [View.CodeLinks].
func (v *View) CodeMayDeclare(name string) bool {
	return v.Code.Mentions(name) && v.Game.cache.codeUses(v.Code).untyped[name]
}

// CodeMaySet reports whether the code has a key as a string, other than in order to read it.
func (v *View) CodeMaySet(key string) bool { return v.Game.cache.codeUses(v.Code).settable[key] }
