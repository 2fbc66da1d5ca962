package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file has the parts of wrong-type for the texts that orx takes apart by itself, which no type describes.

// checkPlacement looks at what a Position or a Pivot has in place of a vector.
func checkPlacement(p *rule.Pass, u *model.Use) {
	if u.Key != "Position" && u.Key != "Pivot" || len(u.Mismatches) > 0 || !u.Type.Has(schema.Flags) {
		return
	}
	for item := range u.Value.Items() {
		text := item.Raw()
		if text == "" || text[0] == '(' || item.IsCommand() {
			continue
		}
		if r, _, isNumber := value.FloatRange(text); isNumber && r.Random && u.Key == "Position" {
			p.Reportf(item.Place(),
				"an object's Position takes no range of depths, so it is always %s; write (0, 0, %[1]s) ~ (0, 0, %s)",
				value.FormatFloat(r.Low), value.FormatFloat(r.High))
		}
		for spot := range strings.SplitSeq(strings.ToLower(text), "->") {
			for _, sides := range [][2]string{{"left", "right"}, {"top", "bottom"}} {
				if strings.Contains(spot, sides[0]) && strings.Contains(spot, sides[1]) {
					p.Reportf(item.Place(), "%s has both %s and %s, so orx takes %[2]s", u.Key, sides[0], sides[1])
				}
			}
		}
		if _, after, found := strings.Cut(text, "->"); found {
			text = after
		}
		open := strings.IndexByte(text, '(')
		if open > 0 && u.Key == "Position" && model.IsMalformedVector(text[open:]) {
			p.Reportf(item.Place(),
				"%s in Position is no vector, so orx adds no offset; write two or three numbers in brackets",
				ast.Quote(text[open:]))
		}
	}
}

// checkModifiers looks at the number in each item of a clock's ModifierList.
func checkModifiers(p *rule.Pass, u *model.Use) {
	if u.Key != "ModifierList" || len(u.Mismatches) > 0 || u.Type.Key.Reader != schema.Orx {
		return
	}
	for item := range u.Value.Items() {
		text := item.Raw()
		after := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz")
		word := strings.TrimSuffix(text, after)
		number, _, isNumber := value.Float(after)
		switch {
		case text == "" || item.IsCommand():
		case !slices.Contains(u.Type.Words(), word):
			p.Reportf(item.Place(), "orx ignores %s: a modifier starts with a word in lower case", ast.Quote(text))
		case !isNumber:
			p.Reportf(item.Place(), "orx ignores %s: a modifier needs a number after its word", ast.Quote(text))
		case number == 0:
			hintf(p, item.Place(), "orx ignores %s: a modifier of 0 is off", ast.Quote(text))
		case number < 0 && word != "fixed":
			p.Reportf(item.Place(), "orx ignores %s: only fixed takes a negative number", ast.Quote(text))
		case word == "average" && 0 < number && number < 1:
			p.Reportf(item.Place(), "%s averages no ticks, which crashes orx", ast.Quote(text)).Severity = ast.Error
		}
	}
}

// checkTimes finds a key of a track that is more than a number: one with a decimal comma, a range or a unit.
func checkTimes(p *rule.Pass, b *model.Block) {
	if !p.KindsOfEntries(b.Section).Meets(builtinKinds.Of(p).track) {
		return
	}
	for n := range b.Entries() {
		key := n.Name.Of(b.File.Text)
		pointed := strings.Replace(key, ",", ".", 1)
		time, rest, isTime := value.Float(key)
		unread := strings.TrimSpace(rest)
		looksLikeTime := unread == "ms" || strings.IndexAny(unread, "~:") == 0
		if isTime && !isLetter(key[0]) && looksLikeTime {
			p.Reportf(b.File.At(n.Name),
				"orx runs this at time %s: the key of a track is one number of seconds, and it ignores %s",
				value.FormatFloat(time), ast.Quote(unread))
		}
		_, afterPointed, isDecimal := value.Float(pointed)
		if isDecimal && afterPointed == "" && len(rest) > 1 && rest[0] == ',' {
			d := p.Reportf(b.File.At(n.Name), "orx runs this at time %s, because a comma ends the number %s; write %s",
				value.FormatFloat(time), ast.Quote(key), pointed)
			proposeText(d, pointed, false)
		}
	}
}
