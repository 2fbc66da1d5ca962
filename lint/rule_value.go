package lint

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var wrongType = &Rule{
	Name: resolver.RuleWrongType, Severity: ast.Warning, Summary: "A value that is not of its key's type, or is out of range",
	Key: func(p *Pass, u *Use) {
		if len(u.misfits) == 0 || checkHexColor(p, u) {
			return
		}
		for _, m := range u.misfits {
			text := m.Raw()
			var reading misreading
			switch m.meant.Form {
			case schema.Bool:
				reading = explainBool(text, u.Type)
			case schema.Int, schema.Float:
				reading = explainNumber(text, m.meant, u.Type)
			case schema.Vector, schema.Color:
				reading = explainVector(p, text, m.meant.Form, u.Type)
			default:
				continue
			}
			if p.Code.Mentions(u.Key) && !isHalfVector(text) && !(m.meant.Form == schema.Bool && reading.certain) && !misreadAsOctal(text) { // the game may read it as another type
				continue
			}
			if typo := ast.Mistyped(text); typo != "" {
				reading.advice = typo
			}
			if d := p.Reportf(m.Place(), "%s for %s %s", ast.Quote(text), u.read(m.Value), reading); reading.right != "" && d.Text() == text {
				offer(d, reading.right, reading.certain && p.onlyReader(u))
			}
		}
	},
	Section: checkStack,
	File:    func(p *Pass, f *File) { eachKey(p, f, func(k writtenKey) { checkTime(p, k) }) },
}

// checkStack finds a part of a unit. It looks at each section, since an heir may be what makes a Quantity a stack's.
func checkStack(p *Pass, s *Section) {
	if !s.Kinds.Meets(p.kinds.item) || s.onlyInherited() {
		return
	}
	h := p.Cursor.Section(s.Name)
	if kind := h.Value("Collection"); kind.Len() != 1 || !strings.EqualFold(kind.Raw(), "stack") {
		return
	}
	quantity := h.Value("Quantity")
	if !quantity.Exists() {
		return
	}
	fraction := p.fractions.get(listAt{quantity.Item(quantity.Len() - 1).Place(), quantity.Len()}, func() ast.Place {
		for item := range quantity.Items() {
			if r, rest, ok := value.FloatRange(item.Raw()); ok && rest == "" && (r.Low != math.Trunc(r.Low) || r.Random && strings.Contains(item.Raw(), ".")) {
				return item.Place()
			}
		}
		return ast.Place{}
	})
	if fraction.Source != nil {
		p.Reportf(fraction, "%s for Quantity is no whole number, so the stack %s cannot be spawned; write one, or use Collection = liquid", ast.Quote(fraction.Text()), ast.Quote(s.Name))
	}
}

// A listAt is a list that many heirs may share: its last item, and its length.
type listAt struct {
	ast.Place
	items int
}

// checkTime finds a decimal comma in a key of a track.
func checkTime(p *Pass, k writtenKey) {
	if !k.kinds.Meets(p.kinds.track) {
		return
	}
	pointed := strings.Replace(k.name, ",", ".", 1)
	time, rest, _ := value.Float(k.name)
	if _, unread, isNumber := value.Float(pointed); isNumber && unread == "" && len(rest) > 1 && rest[0] == ',' {
		offer(p.Reportf(k.at, "orx runs this at time %s, because a comma ends the number %s; write %s", value.FormatFloat(time), ast.Quote(k.name), pointed), pointed, false)
	}
}

// onlyReader reports whether nothing else may read a key's text, and so want it as another type.
func (p *Pass) onlyReader(u *Use) bool {
	return !slices.Contains(u.Section.forwards, u.Key) && !p.game.text().read[u.Key] && !p.Code.Mentions(u.Key)
}

func checkHexColor(p *Pass, u *Use) (found bool) {
	digits := u.Value.Item(1)
	rgb, err := strconv.ParseUint(digits.Raw(), 16, 32)
	if u.Value.Len() != 2 || u.Value.Raw() != "" || len(digits.Raw()) != 6 || err != nil || !u.Type.Has(schema.Color) {
		return false
	}
	at, right := digits.Place(), fmt.Sprintf("(%d, %d, %d)", rgb>>16, rgb>>8&255, rgb&255)
	if at.Source == nil || at.Source.Text[at.Start-1] != '#' {
		return false
	}
	at.Start--
	d := p.Reportf(at, "orx reads %s as a list of two items, neither a colour; write ", at.Text())
	if u.Key == "RGB" || u.Key == "HSL" || u.Key == "HSV" { // their components go from 0 to 1
		d.Message += "Color = " + right + " in place of " + u.Key
		return true
	}
	d.Message += right
	offer(d, right, strings.HasSuffix(u.Key, "Color") && p.onlyReader(u)) // the scale of an FX slot's value depends on its Type
	return true
}

var unknownWord = &Rule{
	Name: "unknown-word", Severity: ast.Warning, Summary: "A word that its key does not take",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.misfits {
			if form := m.meant.Form; form != schema.Word && form != schema.Exact && form != schema.Prefix && form != schema.Flags || p.Code.Mentions(u.Key) && p.Code.Mentions(m.Raw()) {
				continue
			}
			wrong, at, words := m.Raw(), m.Place(), u.Type.Words()
			if word, _, unknown := unknownFlag(wrong, m.meant.Words); m.meant.Form == schema.Flags && unknown {
				if at.Text() == wrong {
					at.Span = ast.Span{Start: at.Start + word.Start, End: at.Start + word.End}
				}
				wrong = word.Of(wrong)
			}
			d := p.Reportf(at, "%s takes no %s, %s", u.read(m.Value), ast.Quote(wrong), u.Type.so("ignores it"))
			if list := meantAsList(wrong, func(part string) bool { return slices.Contains(words, part) }); list != "" {
				adviseList(d, wrong, list)
				continue
			}
			nearest := suggest.Of(words).Nearest(wrong)
			if nearest.Name == "" {
				nearest = sharingAStart(wrong, words)
			}
			if advise(d, wrong, nearest); nearest.Name == "" && len(words) <= 16 {
				d.Message += "; choose from " + strings.Join(words, ", ")
			}
		}
	},
}

// Words returns the words that the key takes.
func (t *KeyType) Words() (words []string) {
	for _, a := range t.Alternatives {
		switch a.Form {
		case schema.Word, schema.Exact, schema.Prefix, schema.Flags:
			words = append(words, a.Words...)
		case schema.Bool:
			words = append(words, "true", "false")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(words, func(word string) (again bool) {
		again, seen[word] = seen[word], true
		return again
	})
}

// sharingAStart finds a word among a few, where a looser likeness is enough.
func sharingAStart(wrong string, words []string) suggest.Match {
	for _, word := range words {
		if len(wrong) >= 3 && len(word) >= 3 && strings.EqualFold(word[:3], wrong[:3]) {
			return suggest.Match{Name: word, Edits: suggest.Distance(wrong, word)}
		}
	}
	return suggest.Match{}
}

var splitText = &Rule{
	Name: "split-text", Severity: ast.Warning, Summary: "A text that a # turns into a list",
	Key: func(p *Pass, u *Use) {
		if u.Value.Len() != 2 || u.Type.List || !u.Type.Has(schema.Text) {
			return
		}
		// Games draw texts from lists on purpose, so the # must read as a number sign: after a word, and against a digit.
		first, second := u.Value.Item(0).Place(), u.Value.Item(1).Place()
		if first.Source == nil || first.Source != second.Source || first.End > second.Start || first.Len() == 0 || second.Len() == 0 || u.Value.IsCommand() {
			return
		}
		whole := ast.Place{Source: first.Source, Span: ast.Span{Start: first.Start, End: second.End}}
		if first.Source.Text[first.End:second.Start] == " #" && second.Text()[0]-'0' < 10 && !strings.ContainsAny(first.Text(), "0123456789") {
			quoted := `"` + strings.ReplaceAll(whole.Text(), `"`, `""`) + `"`
			offer(p.Reportf(whole, "# starts another item, so orx takes either %s or %s at random; write %s",
				ast.Quote(first.Text()), ast.Quote(second.Text()), ast.Printable(quoted)), quoted, false)
		}
	},
}

var listTooLong = &Rule{
	Name: "list-too-long", Severity: ast.Warning, Summary: "A list with more items than orx reads",
	Key: func(p *Pass, u *Use) {
		if extra := u.Value.Item(u.Type.Most); u.Type.Most > 0 && extra.Raw() != "" && !p.Code.Mentions(u.Key) {
			p.Reportf(extra.Place(), "%s reads %d of the %d items of %s, so it drops %s and any after it", u.Type.Key.Reader, u.Type.Most, u.Value.Len(), u.Key, ast.Quote(extra.Raw()))
		}
	},
}

var missingTranslation = &Rule{
	Name: "missing-translation", Severity: ast.Warning, Summary: "A $Key that no language has",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.misfits {
			if m.meant.Form != schema.Locale {
				continue
			}
			d, key := p.Reportf(m.Place(), "no language has the key %s, so orx shows nothing", ast.Quote(m.Raw()[1:])), m.Raw()[1:]
			for _, s := range p.languages() {
				if nearest := p.nearestKey(s.Name, key, ""); nearest.Name != "" {
					nearest.Name = "$" + nearest.Name
					advise(d, m.Raw(), nearest)
					break
				}
			}
		}
	},
}

func (p *Pass) languages() []*Section { return p.ofKind(p.kinds.language) }

func (p *Pass) ofKind(kinds schema.Kinds) []*Section {
	return p.byKind.get(kinds, func() []*Section {
		return slices.DeleteFunc(slices.Clone(p.Sections), func(s *Section) bool { return !s.Kinds.Meets(kinds) })
	})
}
