package lint

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// fits reports whether the engine makes of an item what was meant, as any of the alternatives.
// Nothing, a command and a reference in a list have no type yet.
func (p *Pass) fits(item resolver.Value, alternatives []schema.Alternative) bool {
	text := item.Raw()
	if text == "" || text == `"` || item.IsCommand() || ast.IsReference(text) {
		return true
	}
	for i := range alternatives {
		if p.fitsAs(item, text, &alternatives[i]) {
			return true
		}
	}
	return false
}

// harmless reports whether what the engine leaves unread changes nothing, as the f of 1.5f.
func harmless(rest string) bool {
	return rest == "" || strings.TrimRight(strings.TrimPrefix(rest, "."), "0f") == "" && rest[0] != '0'
}

func (p *Pass) fitsAs(item resolver.Value, text string, a *schema.Alternative) bool {
	switch a.Form {
	case schema.Bool:
		_, rest, ok := value.Bool(text)
		return ok && harmless(rest)
	case schema.Int:
		r, rest, ok := value.IntRange(text)
		return ok && harmless(rest) && !misreadAsOctal(text) && (!r.Random || item.IsRange() && r.Low <= r.High) && within(a, float64(r.Low), float64(r.High), r.Random)
	case schema.Float:
		r, rest, ok := value.FloatRange(text)
		return ok && harmless(strings.TrimSpace(rest)) && (!r.Random || item.IsRange()) && within(a, r.Low, r.High, r.Random)
	case schema.Vector:
		r, rest, ok := value.VectorRange(text)
		return ok && rest == "" && (!r.Random || item.IsRange())
	case schema.Color:
		_, err := item.Color()
		return err == nil || p.game.setsElsewhere(p.Program, "Color", text)
	case schema.Word:
		return slices.ContainsFunc(a.Words, func(word string) bool { return strings.EqualFold(word, text) })
	case schema.Exact:
		return slices.Contains(a.Words, text)
	case schema.Prefix:
		return slices.ContainsFunc(a.Words, func(word string) bool { return startsWithWord(text, word) })
	case schema.Flags:
		_, hasWord, unknown := unknownFlag(text, a.Words)
		return hasWord && !unknown
	case schema.Section:
		name, parent, _ := strings.Cut(text, "@")
		return p.mayExist(name) || parent != "" && p.mayExist(parent)
	case schema.Asset:
		return p.findAsset(a.Words[0], text).state == assetFine
	case schema.Locale:
		return strings.HasPrefix(text, "$") && p.translates(text[1:])
	case schema.Text:
		return !strings.HasPrefix(text, "$") || p.translates(text[1:])
	}
	return true
}

func within(a *schema.Alternative, low, high float64, isRange bool) bool {
	return low >= a.Low && low <= a.High && (!isRange || high >= a.Low && high <= a.High)
}

func misreadAsOctal(text string) bool {
	if base, _ := value.Base(text); base != 8 {
		return false
	}
	asOrx, rest, _ := value.Int(text)
	asMeant, _ := strconv.ParseInt(text[:len(text)-len(rest)], 10, 64)
	return asOrx != asMeant
}

// startsWithWord keeps whitewolf.ogg from passing for the noise white.
func startsWithWord(text, word string) bool {
	return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) && (strings.HasSuffix(word, ":") || !strings.Contains(text, ".") || strings.Contains(text, " "))
}

// letterRuns yields the words of a text, but not the letters inside numbers.
func letterRuns(text string) iter.Seq[ast.Span] {
	isLetter := func(c byte) bool { return (c|0x20)-'a' < 26 }
	return func(yield func(ast.Span) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && (isLetter(text[i]) || i > start && text[i]-'0' < 10) {
				i++
			}
			if i > start && (start == 0 || text[start-1]-'0' >= 10) && !yield(ast.Span{Start: start, End: i}) {
				return
			}
		}
	}
}

// unknownFlag returns the first word in which the engine finds no flag. It searches the whole text for each.
func unknownFlag(text string, flags []string) (at ast.Span, hasWord, unknown bool) {
	lower := command.Lower(text)
	hasFlag := func(text string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(text, flag) })
	}
	for word := range letterRuns(lower) {
		if w := word.Of(lower); !hasFlag(w) && strings.Trim(w, "xyz") != "" && w != "and" {
			return word, true, true
		}
	}
	return ast.Span{}, hasFlag(lower), false
}

// translates reports whether a language has a key, or there is no telling.
func (p *Pass) translates(key string) bool {
	return strings.HasPrefix(key, "$") || p.game.text().keys[key] || p.Code.Builds(key) || p.game.text().writtenKeys[key] || !p.Cursor.Section("Locale").Declared()
}
