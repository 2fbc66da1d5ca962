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
	Name: "unknown-word", Severity: ast.Warning, Summary: "A word that its key does not take",
	Key: func(p *rule.Pass, u *model.Use) {
		for _, m := range misfitsOf(p, u) {
			isWord := slices.Contains([]schema.Form{schema.Word, schema.Exact, schema.Prefix, schema.Flags}, m.Meant.Form)
			if isWord && !(p.Code.Mentions(u.Key) && p.Code.Mentions(m.Raw())) {
				reportUnknownWord(p, u, m)
			}
		}
	},
}

// fewWords is how many words a message lists.
const fewWords = 16

func reportUnknownWord(p *rule.Pass, u *model.Use, m model.Misfit) {
	wrong, at, words := m.Raw(), m.Place(), u.Type.Words()
	effect := consequence(u.Type, "ignores it")
	if word, found := model.UnknownFlag(wrong, m.Meant.Words); found && m.Meant.Form == schema.Flags {
		if at.Text() == wrong {
			at.Span = ast.Span{Start: at.Start + word.Start, End: at.Start + word.End}
		}
		// Beside a flag that orx finds, an unknown word changes nothing.
		isFound := func(flag string) bool { return strings.Contains(strings.ToLower(wrong), flag) }
		if slices.ContainsFunc(m.Meant.Words, isFound) {
			effect = "so " + string(u.Type.Key.Reader) + " ignores it"
		}
		wrong = word.Of(wrong)
	}
	d := p.Reportf(at, "%s takes no %s, %s", keyFor(u, m.Value), ast.Quote(wrong), effect)
	if list := meantAsList(wrong, func(part string) bool { return slices.Contains(words, part) }); list != "" {
		adviseList(d, wrong, list)
		return
	}
	nearest := nearestAmong(words, wrong)
	if nearest.Name == "" {
		nearest = sharingAStart(wrong, words)
	}
	advise(d, wrong, nearest)
	if nearest.Name == "" && len(words) <= fewWords {
		d.Message += "; choose from " + strings.Join(words, ", ")
	}
}

// sharingAStart finds a word among a few, where a looser likeness is enough.
func sharingAStart(wrong string, words []string) model.Match {
	for _, word := range words {
		if len(wrong) >= 3 && len(word) >= 3 && strings.EqualFold(word[:3], wrong[:3]) {
			return model.Match{Name: word, Edits: model.Distance(wrong, word)}
		}
	}
	return model.Match{}
}
