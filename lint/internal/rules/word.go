package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var unknownWord = &rule.Rule{
	Name:     "unknown-word",
	Severity: ast.Warning,
	Summary:  "A word that its key does not take",
	Key:      checkWords,
}

func checkWords(p *rule.Pass, u *model.Use) {
	for _, m := range mismatchesOf(p, u) {
		isGamesWord := p.Code.Mentions(u.Key) && p.Code.Mentions(m.Raw())
		if slices.Contains(wordForms, m.Intended.Form) && !isGamesWord {
			reportUnknownWord(p, u, m)
		}
	}
}

var wordForms = []schema.Form{schema.Word, schema.Exact, schema.Prefix, schema.Flags}

// maxListedWords is how many words a message lists.
const maxListedWords = 16

func reportUnknownWord(p *rule.Pass, u *model.Use, m model.Mismatch) {
	wrong := m.Raw()
	at := m.Place()
	words := u.Type.Words()
	effect := consequence(u.Type, "ignores it")
	if word, found := model.UnknownFlag(wrong, m.Intended.Words); found && m.Intended.Form == schema.Flags {
		if at.Text() == wrong {
			at.Span = ast.Span{Start: at.Start + word.Start, End: at.Start + word.End}
		}
		// Beside a flag that orx finds, an unknown word changes nothing.
		if hasAnyFlag(wrong, m.Intended.Words) {
			effect = "so " + string(u.Type.Key.Reader) + " ignores it"
		}
		wrong = word.Of(wrong)
	}
	d := p.Reportf(at, "%s takes no %s, %s", keyLabel(u, m.Value), ast.Quote(wrong), effect)
	if list := intendedList(wrong, func(part string) bool { return slices.Contains(words, part) }); list != "" {
		suggestList(d, wrong, list)
		return
	}
	nearest := nearestAmong(words, wrong)
	if nearest.Name == "" {
		nearest = wordWithSamePrefix(wrong, words)
	}
	suggestName(d, wrong, nearest)
	if nearest.Name == "" && len(words) <= maxListedWords {
		d.Message += "; choose from " + strings.Join(words, ", ")
	}
}

// wordWithSamePrefix finds a word among a few, where a looser likeness is enough.
func wordWithSamePrefix(wrong string, words []string) model.Match {
	for _, word := range words {
		if len(wrong) >= 3 && len(word) >= 3 && strings.EqualFold(word[:3], wrong[:3]) {
			return model.Match{Name: word, Edits: model.Distance(wrong, word)}
		}
	}
	return model.Match{}
}
