package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// This file has what the rules share to say what to write instead.

func replacement(at ast.Place, text string) []ast.Edit {
	return []ast.Edit{{Span: at.Span, Text: text}}
}

// proposeText gives a finding the text for its place. That is a fix if it is certain,
// and otherwise for an editor to propose.
func proposeText(d *ast.Diagnostic, right string, certain bool) {
	if certain {
		d.Fix = replacement(d.Place, right)
	} else {
		d.Guess = replacement(d.Place, right)
	}
}

// suggestName adds the nearest name to a finding whose place is the wrong name.
// Letter case and blanks alone make a certain fix.
func suggestName(d *ast.Diagnostic, wrong string, nearest model.Match) {
	d.Message += nearest.Advice()
	// orx would drop the blanks at the ends of a name again.
	if nearest.Name != "" && d.Text() == wrong && nearest.Name == strings.TrimSpace(nearest.Name) {
		proposeText(d, nearest.Name, nearest.Edits == 0)
	}
}

// uncertainIf keeps a match from making a certain fix, if a condition holds.
func uncertainIf(condition bool, nearest model.Match) model.Match {
	if condition {
		nearest.Edits = max(nearest.Edits, 1)
	}
	return nearest
}

// uncertain returns a match that makes no certain fix.
func uncertain(nearest model.Match) model.Match { return uncertainIf(true, nearest) }

// addNote points a finding to another place, if that is known.
func addNote(d *ast.Diagnostic, at ast.Place, message string) {
	if at.Source != nil && at != d.Place {
		d.Notes = append(d.Notes, ast.Note{Place: at, Message: message})
	}
}

const cannotSpawn = "so the item cannot be spawned"

// consequence says what follows from a wrong value: the given effect, unless the schema has another.
// The objects package refuses every wrong value.
func consequence(t *schema.KeyType, effect string) string {
	if t.Key.Reader == schema.Objects {
		return cannotSpawn
	}
	return "so " + string(t.Key.Reader) + " " + cmp.Or(t.Key.Otherwise, effect)
}

// kindNames lists kinds for a message.
func kindNames(p *rule.Pass, kinds schema.Kinds) string {
	if kinds.Empty() {
		return "section"
	}
	return strings.Join(p.Schema.KindNames(kinds), " or ")
}

func uncapitalize(text string) string {
	if len(text) < 2 || text[1] < 'a' {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

// nearestAmong returns the one of a few names that a wrong one may have been meant to be.
func nearestAmong(names []string, wrong string) model.Match {
	return model.NewNameList(names).Nearest(wrong, wrong)
}

// nearestSection returns the section that a missing one may have been meant to be.
func nearestSection(p *rule.Pass, wrong, except string) model.Match {
	sections := p.Names(model.Declared)
	if nearest := sections.Nearest(wrong, except); nearest.Name != "" {
		return uncertainIf(sections.IsAmbiguous(nearest), nearest)
	}
	return sections.Containing(wrong, except)
}

// nearestKey returns the key of a section that a missing one may have been meant to be.
func nearestKey(p *rule.Pass, section, wrong, except string) (best model.Match) {
	ambiguous := false
	for s := range p.Config(section).Lineage() {
		own := p.OwnKeyList(s.Name())
		nearest := own.Nearest(wrong, except)
		if nearest.Name == "" {
			continue
		}
		differsOnlyInCase := best.Name != nearest.Name && strings.EqualFold(best.Name, nearest.Name)
		ambiguous = ambiguous || differsOnlyInCase || own.IsAmbiguous(nearest)
		if best.Name == "" || nearest.Edits < best.Edits {
			best = nearest
		}
	}
	// A key with no value may be the reference that leads here.
	return uncertainIf(ambiguous || best.Name != "" && !p.Value(section, best.Name).Exists(), best)
}

func splitAtCommas(text string) (parts []string) {
	for part := range strings.SplitSeq(text, ",") {
		if trimmed := strings.TrimSpace(part); trimmed != "" {
			parts = append(parts, trimmed)
		}
	}
	return parts
}

func asList(text string) string { return strings.Join(splitAtCommas(text), " # ") }

// intendedList returns text with # between its items, or "".
// Commas count as separators if any item is known, and blanks if all are.
func intendedList(text string, known func(item string) bool) string {
	if strings.Contains(text, ",") && slices.ContainsFunc(splitAtCommas(text), known) {
		return asList(text)
	}
	parts := strings.Fields(text)
	if len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !known(part) }) {
		return strings.Join(parts, " # ")
	}
	return ""
}

func suggestList(d *ast.Diagnostic, wrong, list string) {
	d.Message += "; only # separates the items of a list, so write " + list
	if d.Text() == wrong {
		proposeText(d, list, false)
	}
}

// lookalikeAdvice returns the end of a message that names a character which only looks like ASCII, or "".
func lookalikeAdvice(text string) string {
	if description := model.DescribeLookalike(text); description != "" {
		return "; " + description
	}
	return ""
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// hintf is Reportf for what a game may well mean.
func hintf(p *rule.Pass, at ast.Place, format string, args ...any) *ast.Diagnostic {
	d := p.Reportf(at, format, args...)
	d.Severity = ast.Hint
	return d
}

const digits = "0123456789"

// isOneEditAway reports whether a match differs from a name by one edit at most, and not just in the number at its end.
func isOneEditAway(name string, nearest model.Match) bool {
	isSameSeries := strings.TrimRight(name, digits) == strings.TrimRight(nearest.Name, digits)
	return nearest.Name != "" && nearest.Edits <= 1 && !isSameSeries
}
