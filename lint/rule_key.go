package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A writtenKey is one entry's key, with what the kinds that may read it say of it.
type writtenKey struct {
	section *Section
	name    string
	at      ast.Place
	kinds   schema.Kinds
	*KeyType
}

// eachKey visits the keys of a file. Those of the default parent may be read as any kind but settings.
func eachKey(p *Pass, f *File, visit func(k writtenKey)) {
	if len(f.keys) == 0 {
		var s *Section
		defaults := p.Cursor.DefaultParent()
		for section, n := range f.Entries() {
			if s == nil || s.Name != section {
				if s = p.Section(section); s == nil {
					continue
				}
			}
			k := writtenKey{section: s, name: n.Name.Of(f.Text), at: f.At(n.Name), kinds: s.Reach}
			if section == defaults {
				k.kinds = p.kinds.ordinary
			}
			// A key that is in order concerns none of these rules, unless it is a binding.
			if k.KeyType = p.TypeOf(k.name, k.kinds); !k.Listed || k.Key.Old || k.kinds.Meets(p.kinds.inputSet) {
				f.keys = append(f.keys, k)
			}
		}
	}
	for _, k := range f.keys {
		visit(k)
	}
}

func (p *Pass) keysOf(kinds schema.Kinds) *suggest.Index {
	return p.keyNames.get(kinds, func() *suggest.Index {
		var names []string
		for kind := range p.Schema.Each(kinds) {
			for _, key := range kind.Keys {
				if !key.IsFamily() && !key.Removed {
					names = append(names, key.Name)
				}
			}
		}
		return suggest.Of(names)
	})
}

var misspeltKey = &Rule{
	Name: "misspelt-key", Severity: ast.Warning, Summary: "A key that is nearly one that orx reads",
	File: func(p *Pass, f *File) {
		eachKey(p, f, func(k writtenKey) {
			if k.Listed || k.removed != nil || checkOperator(p, k) {
				return
			}
			if !k.looked {
				k.looked, k.nearest = true, p.misspelling(k)
			}
			if k.nearest.Name == "" || slices.Contains(k.section.freeKeys, k.name) {
				return
			}
			if beside := p.setsBeside(k, k.nearest.Name); k.nearest.Edits == 0 || !beside {
				d := p.Reportf(k.at, "%s reads no key %s, so this has no effect", p.readerOf(k.nearest.Name, k.kinds), ast.Quote(k.name))
				// A fix must neither set a key twice, nor be all that makes the engine read the section.
				advise(d, k.name, doubt(k.nearest, beside || f.spellsTwice(k) || !p.TypeOf(k.nearest.Name, k.kinds).Listed))
			}
		})
	},
}

// checkOperator finds Alpha -= 0.1, and the like from other languages. What is
// before the sign must be a key that the engine reads here, or that the section inherits.
func checkOperator(p *Pass, k writtenKey) (found bool) {
	last := len(k.name) - 1
	if last < 1 || !strings.Contains("-*/:|&^", k.name[last:]) || p.gameUses(k.name) {
		return false
	}
	key := strings.TrimSpace(k.name[:last])
	if parent := k.section.Parent; !p.TypeOf(key, k.kinds).Listed && !p.TypeOf(key, p.signOf(key).hints).Listed && (parent == nil || !p.Cursor.Section(parent.Name).Value(key).Exists()) {
		return false
	}
	p.Reportf(k.at, "orx has no %s=, so this sets a key %s that nothing reads; write %s = and the whole value", k.name[last:], ast.Quote(k.name), key)
	return true
}

// readerOf returns what reads a key: from one of kinds, or else from any ordinary section.
func (p *Pass) readerOf(key string, kinds schema.Kinds) schema.Reader {
	if t := p.TypeOf(key, kinds); t.Listed {
		return t.Key.Reader
	}
	return p.TypeOf(key, p.kinds.ordinary).Key.Reader
}

// spellsTwice reports whether the file has the key more than once in its section, in any letter case.
func (f *File) spellsTwice(k writtenKey) bool {
	if len(f.spellings) == 0 {
		f.spellings = map[[2]string]int{}
		for _, other := range f.keys {
			f.spellings[[2]string{other.section.Name, strings.ToLower(other.name)}]++
		}
	}
	return f.spellings[[2]string{k.section.Name, strings.ToLower(k.name)}] > 1
}

// setsBeside reports whether the same file gives the same section another key too.
func (p *Pass) setsBeside(k writtenKey, other string) bool {
	step := p.Cursor.Section(k.section.Name).Explain(other).Steps[0]
	return slices.ContainsFunc(slices.Concat(step.Parts, step.Overridden), func(a resolver.Assignment) bool { return a.Place.Source == k.at.Source })
}

// misspelling returns the engine's key that an unknown one was meant to be. Games add keys of
// their own everywhere, so it must be very near, and one that nothing in the game reads.
func (p *Pass) misspelling(k writtenKey) suggest.Match {
	nearest := p.keysOf(k.kinds).Nearest(k.name)
	if nearest.Name == "" && !k.kinds.Meets(p.kinds.settings) && k.Key == nil && (k.kinds.Empty() || len(k.name) >= 6) {
		// The misspelt key may be the very one that would have shown what the section is for.
		if nearest = p.keysOf(p.kinds.ordinary).Nearest(k.name); nearest.Edits > 1 || len(nearest.Name) < 7 && p.signOf(nearest.Name).marks.Empty() {
			return suggest.Match{}
		}
	}
	right := nearest.Name
	switch {
	case right == "" || p.TypeOf(k.name, p.kinds.ordinary).Listed || p.Code.Builds(k.name) || p.game.text().read[k.name]:
	case p.gameUses(k.name) && k.name != strings.ToLower(right): // Type = position says nothing of a key called position
	case nearest.Edits > 1 && (len(right) < 10 || !strings.EqualFold(right[:3], k.name[:3])):
	case strings.HasPrefix(k.name, right) && strings.ToUpper(k.name[len(right):]) == k.name[len(right):]: // SpeedX, Color2
	case (k.name[0]|0x20)-'a' >= 26 && len(k.name) > len(right): // _Color is put out of use on purpose
	case k.Key != nil && nearest.Edits > 0 && len(right) < 6: // a kind that takes any key has many near the short ones
	default:
		return nearest
	}
	return suggest.Match{}
}

var misplacedKey = &Rule{
	Name: "misplaced-key", Severity: ast.Warning, Summary: "A key in a section that orx does not read it from", Unanimous: true,
	File: func(p *Pass, f *File) {
		eachKey(p, f, func(k writtenKey) {
			if k.Key != nil || k.removed != nil || k.kinds.Empty() {
				return
			}
			if k.kinds.Without(p.kinds.settings).Empty() {
				checkSetting(p, k)
			} else if k.section.Kinds == k.section.named && k.section.Reach == k.section.Kinds {
				checkPart(p, k)
			}
		})
	},
}

func checkSetting(p *Pass, k writtenKey) {
	if home := p.TypeOf(k.name, p.kinds.settings); home.Listed && !home.Key.IsFamily() && !p.gameUses(k.name) {
		p.Reportf(k.at, "%s reads %s from [%s], so here it has no effect; move it", home.Key.Reader, ast.Quote(k.name), home.Key.Kind.Sections[0])
	}
}

// checkPart finds a key that belongs one step away: in the section that names this one, or in one that this one names.
func checkPart(p *Pass, k writtenKey) {
	s := k.section
	if p.gameUses(k.name) || p.Code.Builds(s.Name) || slices.Contains(s.freeKeys, k.name) || s.attached || p.game.text().referred[s.Name] {
		return
	}
	near := s.namedBy
	for kind := range p.Schema.Each(s.Kinds) {
		for _, key := range kind.Keys {
			if p.Cursor.Section(s.Name).Value(key.Name).Exists() {
				near = near.With(key.Names())
			}
		}
	}
	if home := p.TypeOf(k.name, near.Without(s.Kinds)); home.Listed && !home.Key.IsFamily() {
		p.Reportf(k.at, "%s reads %s as %s, and %s only from the %s, so here it has no effect; move it",
			home.Key.Reader, ast.Quote(s.Name), p.kindNames(s.Kinds), ast.Quote(k.name), home.Key.Kind.Name)
	}
}

var staleKey = &Rule{
	Name: "stale-key", Severity: ast.Warning, Summary: "A key of an older orx",
	File: func(p *Pass, f *File) {
		eachKey(p, f, func(k writtenKey) {
			switch {
			case k.removed != nil && !k.Listed && !p.gameUses(k.name) && !p.scrollReads(k.removed):
				d := p.Reportf(k.at, "%s no longer reads %s (%s)", k.removed.Reader, ast.Quote(k.name), uncapitalize(k.removed.About))
				if k.removed.Successor != "" {
					d.Message += "; use " + k.removed.Successor
				}
			case k.Listed && k.Key.Old && k.Kinds == k.Key.Kind.Self:
				p.Reportf(k.at, "%s still works, and is now called %s", ast.Quote(k.name), k.Key.Successor).Severity = ast.Hint
			}
		})
	},
}

func (p *Pass) scrollReads(key *schema.Key) bool {
	name := strings.TrimSuffix(key.Name, ":*")
	return p.Code.ScrollReads(name) || p.Code.ScrollReads(name+":")
}

func uncapitalize(text string) string {
	if len(text) < 2 || text[1] < 'a' {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

var unknownInput = &Rule{
	Name: "unknown-input", Severity: ast.Warning, Summary: "A key, button or axis that orx does not know",
	File: func(p *Pass, f *File) {
		eachKey(p, f, func(k writtenKey) {
			if !k.kinds.Meets(p.kinds.inputSet) || k.removed != nil {
				return
			}
			name := strings.TrimLeft(k.name, "+-")
			device, _, hasDevice := strings.Cut(strings.ToUpper(name), "_")
			if !hasDevice || slices.Contains(p.Schema.Words("Input"), name) || p.gameUses(name) {
				return
			}
			inputs := p.inputNames()
			nearest := inputs.Nearest(name)
			if nearest.Name == "" && device != "KEY" && device != "MOUSE" && device != "JOY" {
				return
			}
			if longer := inputs.Containing(name, ""); nearest.Name == "" || nearest.Edits > 1 && longer.Name != "" {
				nearest = longer
			}
			nearest = doubt(nearest, nearest.Name != "" && nearest.Edits == 0 && (f.spellsTwice(k) || p.setsBeside(k, strings.TrimSuffix(k.name, name)+nearest.Name)))
			k.at.Start = k.at.End - len(name)
			advise(p.Reportf(k.at, "orx has no input %s, so this binds nothing", ast.Quote(name)), name, nearest)
		})
	},
}
