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
		if len(u.Misfits) == 0 || checkHexColor(p, u) {
			return
		}
		for _, m := range u.Misfits {
			text := m.Raw()
			effect, right := "", ""
			switch m.Meant.Form {
			case schema.Bool:
				effect, right = explainBool(text)
			case schema.Int, schema.Float:
				effect, right = explainNumber(text, m.Meant)
			case schema.Vector, schema.Color:
				effect = explainVector(p, text, m.Meant.Form)
			default:
				continue
			}
			if p.Code.Mentions(u.Key) && !isHalfVector(text) && !(m.Meant.Form == schema.Bool && right != "") && !misreadAsOctal(text) { // the game may read it as another type
				continue
			}
			if typo := ast.Mistyped(text); typo != "" {
				consequence, _, _ := strings.Cut(effect, "; ")
				effect = consequence + "; " + typo
			}
			d := p.Reportf(m.Place(), "%s for %s %s", ast.Quote(text), u.read(m.Value), effect)
			if right != "" && d.Text() == text {
				d.Fix = replace(d.Place, right)
			}
		}
	},
}

func checkHexColor(p *Pass, u *Use) (found bool) {
	digits := u.Value.Item(1)
	rgb, err := strconv.ParseUint(digits.Raw(), 16, 32)
	if u.Value.Len() != 2 || u.Value.Raw() != "" || len(digits.Raw()) != 6 || err != nil || !u.Type.Has(schema.Color) || u.Key == "RGB" {
		return false
	}
	at, right := digits.Place(), fmt.Sprintf("(%d, %d, %d)", rgb>>16, rgb>>8&255, rgb&255)
	if at.Source == nil || at.Source.Text[at.Start-1] != '#' {
		return false
	}
	at.Start--
	p.Reportf(at, "orx reads %s as a list of two items, neither a colour; write %s", at.Text(), right).Fix = replace(at, right)
	return true
}

func explainBool(text string) (effect, right string) {
	read, _, _ := value.Bool(text)
	switch strings.ToLower(text) {
	case "yes", "on", "y", "enabled":
		right = "true"
	case "no", "off", "n", "disabled":
		right = "false"
	default:
		return fmt.Sprintf("is read as %v; write true or false", read), ""
	}
	return fmt.Sprintf("is read as %v; write %s", read, right), right
}

func explainNumber(text string, a *schema.Alternative) (effect, right string) {
	r, rest, ok := value.FloatRange(text)
	read := value.FormatFloat(r.Low)
	if a.Form == schema.Int {
		var whole value.Range[int64]
		whole, rest, ok = value.IntRange(text)
		read = strconv.FormatInt(whole.Low, 10)
	}
	pointed := strings.ReplaceAll(text, ",", ".")
	_, pointedRest, _ := value.FloatRange(pointed)
	switch base, _ := value.Base(text); {
	case a.Form == schema.Int && base == 8:
		right = strings.TrimLeft(text, "0")
		if _, err := strconv.Atoi(right); err != nil {
			return "is octal because of its leading 0; remove that", ""
		}
		return fmt.Sprintf("is octal because of its leading 0, so orx reads %s; write %s", read, right), right
	case !ok:
		return "is no number, so orx reads 0", ""
	case a.Form == schema.Float && strings.HasPrefix(rest, ",") && pointedRest == "":
		if len(rest) != len(",000") { // that may be a thousand
			right = pointed
		}
		return fmt.Sprintf("is read as %s, because a decimal comma ends a number; write %s", read, pointed), right
	case rest != "":
		return fmt.Sprintf("is read as %s: orx ignores %s", read, ast.Quote(strings.TrimSpace(rest))), ""
	case !within(a, r.Low, r.High, r.Random) && math.IsInf(a.High, 1):
		return fmt.Sprintf("is below %v, the least that orx takes", a.Low), ""
	case !within(a, r.Low, r.High, r.Random):
		return fmt.Sprintf("is outside what orx takes, which is %v to %v", a.Low, a.High), ""
	case r.Low > r.High && a.Form == schema.Int:
		return "has its larger bound first, so orx draws far outside it, or crashes; swap them", ""
	}
	return fmt.Sprintf("is always %s: orx finds no range in quotes, or in what += adds to a list without one", read), ""
}

func explainVector(p *Pass, text string, form schema.Form) string {
	if v, rest, ok := value.ReadVector(text); ok {
		return fmt.Sprintf("is read as %v: orx ignores %s", v, ast.Quote(strings.TrimSpace(rest)))
	}
	if form == schema.Color && (text[0]|0x20)-'a' < 26 {
		names := slices.Collect(p.Cursor.Section("Color").OwnKeys())
		for _, color := range value.NamedColors() {
			names = append(names, strings.ReplaceAll(color.Name, " ", ""))
		}
		return "is no colour that orx knows, so it is not applied" + suggest.Of(names).Nearest(text).Advice()
	}
	cause := "write two or three numbers in brackets, with commas between them"
	switch commas := strings.Count(text, ","); {
	case strings.Contains(text, "~"):
	case commas > 2:
		cause = "a vector has two or three components"
	case strings.Count(text, "(") != strings.Count(text, ")"):
		cause = "a bracket is missing"
	}
	return "is no vector, so orx ignores it; " + cause
}

var unknownWord = &Rule{
	Name: "unknown-word", Severity: ast.Warning, Summary: "A word that its key does not take",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.Misfits {
			if form := m.Meant.Form; form != schema.Word && form != schema.Exact && form != schema.Prefix && form != schema.Flags || p.Code.Mentions(u.Key) && p.Code.Mentions(m.Raw()) {
				continue
			}
			wrong, at, words := m.Raw(), m.Place(), u.Type.Words()
			if word, _, unknown := unknownFlag(wrong, m.Meant.Words); m.Meant.Form == schema.Flags && unknown {
				if at.Text() == wrong {
					at.Span = ast.Span{Start: at.Start + word.Start, End: at.Start + word.End}
				}
				wrong = word.Of(wrong)
			}
			d := p.Reportf(at, "%s takes no %s, so orx ignores it", u.read(m.Value), ast.Quote(wrong))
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

var listTooLong = &Rule{
	Name: "list-too-long", Severity: ast.Warning, Summary: "A list with more items than orx reads",
	Key: func(p *Pass, u *Use) {
		if extra := u.Value.Item(u.Type.Most); u.Type.Most > 0 && extra.Raw() != "" && !p.Code.Mentions(u.Key) {
			p.Reportf(extra.Place(), "orx reads %d of the %d items of %s, so it drops %s and any after it", u.Type.Most, u.Value.Len(), u.Key, ast.Quote(extra.Raw()))
		}
	},
}

var missingTranslation = &Rule{
	Name: "missing-translation", Severity: ast.Warning, Summary: "A $Key that no language has",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.Misfits {
			if m.Meant.Form != schema.Locale {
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
