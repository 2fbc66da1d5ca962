package model

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Classify returns the alternative of a type that a text is read as. If it fits none, that is the one that it seems
// to be meant as, and fits is false. Whether a name leads anywhere is not its concern.
// An empty text, a % command and a reference have no type yet, and give nil.
func Classify(text string, t *schema.Type) (as *schema.Alternative, fits bool) {
	return classify(text, true, t)
}

// classify also takes whether the engine looks for a range in the text, which it does not in quotes.
func classify(text string, mayRange bool, t *schema.Type) (as *schema.Alternative, fits bool) {
	if text == "" || text == `"` || len(t.Alternatives) == 0 {
		return nil, true
	}
	if line := t.Find(schema.Line, schema.Event); line != nil && text[0] != '%' { // "@, ..." is a command
		return line, true
	}
	if ast.IsCommand(text) || ast.IsReference(text) {
		return nil, true
	}
	if isTranslation(text) && t.Has(schema.Locale) {
		return t.Find(schema.Locale), true
	}
	for i := range t.Alternatives {
		if a := &t.Alternatives[i]; matches(text, mayRange, a) {
			return a, true
		}
	}
	if a := t.Find(formsOfAnyText...); a != nil {
		return a, true
	}
	as = guessAlternative(text, t)
	return as, as.Form == schema.Section || as.Form == schema.Asset
}

// Each list is in order of preference.
var (
	// formsOfAnyText take whatever is written.
	formsOfAnyText = []schema.Form{
		schema.Declares, schema.Uses, schema.Name, schema.Parent, schema.KeyName, schema.Folder, schema.Text,
	}
	// formsForNumber and formsForWord are what a text that starts like one of those was probably meant as.
	formsForNumber = []schema.Form{
		schema.Section, schema.Asset, schema.Float, schema.Int, schema.Duration, schema.Bool, schema.Vector,
	}
	formsForWord = []schema.Form{
		schema.Section, schema.Asset, schema.Word, schema.Flags, schema.Prefix, schema.Exact, schema.Color, schema.Bool,
	}
)

// isTranslation reports whether a text is $Key. $$ stands for a plain $.
func isTranslation(text string) bool { return text[0] == '$' && !strings.HasPrefix(text, "$$") }

// guessAlternative guesses from its first character which alternative a text was written for.
func guessAlternative(text string, t *schema.Type) *schema.Alternative {
	var found *schema.Alternative
	switch first := text[0]; {
	case first == '(' || first == '{' || first == '[' || strings.HasSuffix(text, ")") && IsMalformedVector(text):
		found = t.Find(schema.Vector, schema.Color)
	case isDigit(first) || first == '-' || first == '.' || first == '+':
		found = t.Find(formsForNumber...)
	default:
		found = t.Find(formsForWord...)
	}
	if found == nil {
		return &t.Alternatives[0]
	}
	return found
}

// IsMalformedVector reports whether a text starts like a number or a vector and is neither.
// No game has a use for such a text.
func IsMalformedVector(text string) bool {
	if _, rest, isNumber := value.FloatRange(text); isNumber {
		return strings.HasPrefix(rest, ",")
	}
	_, _, isVector := value.ReadVector(text)
	return text[0] == '(' && !isVector
}

// matches reports whether the engine makes of a text what was meant, for the forms that the text alone decides.
func matches(text string, mayRange bool, a *schema.Alternative) bool {
	switch a.Form {
	case schema.Bool:
		_, rest, ok := value.Bool(text)
		return ok && isHarmlessRest(rest)
	case schema.Int:
		return matchesInt(text, mayRange, a)
	case schema.Float:
		return matchesFloat(text, mayRange, a)
	case schema.Duration:
		return matchesFloat(text, mayRange, a) || matchesDuration(text, a)
	case schema.Vector:
		return matchesVector(text, mayRange, a)
	case schema.Color:
		return matchesVector(text, mayRange, a) || a.Alpha && hasFourComponents(text)
	case schema.Word:
		return slices.ContainsFunc(a.Words, func(word string) bool { return strings.EqualFold(word, text) })
	case schema.Exact:
		return slices.Contains(a.Words, text)
	case schema.Prefix:
		return slices.ContainsFunc(a.Words, func(word string) bool { return startsWithWord(text, word) })
	case schema.Flags:
		_, unknown := UnknownFlag(text, a.Words)
		return !unknown && hasFlag(command.Lower(text), a.Words)
	}
	return false
}

// isHarmlessRest reports whether what the engine leaves unread changes nothing, as the f of 1.5f.
func isHarmlessRest(rest string) bool {
	if rest == "" {
		return true
	}
	fraction := strings.TrimPrefix(rest, ".")
	return strings.TrimRight(fraction, "0f") == "" && rest[0] != '0'
}

func matchesInt(text string, mayRange bool, a *schema.Alternative) bool {
	r, rest, ok := value.IntRange(text)
	if !ok || !isHarmlessRest(rest) || IsMisreadAsOctal(text) || !a.Allows(float64(r.Low)) {
		return false
	}
	return !r.Random || mayRange && r.Low <= r.High && a.Allows(float64(r.High))
}

func matchesFloat(text string, mayRange bool, a *schema.Alternative) bool {
	r, rest, ok := value.FloatRange(text)
	if !ok || !isHarmlessRest(strings.TrimSpace(rest)) {
		return false
	}
	return a.Allows(r.Low) && (!r.Random || mayRange && a.Allows(r.High))
}

func matchesDuration(text string, a *schema.Alternative) bool {
	bounds := strings.Split(text, "~")
	for _, bound := range bounds {
		bound = strings.TrimSpace(bound)
		duration, err := time.ParseDuration(bound)
		isDuration := err == nil && a.Allows(duration.Seconds())
		isSeconds := bound != "" && matchesFloat(bound, false, a)
		if !isDuration && !isSeconds {
			return false
		}
	}
	return len(bounds) <= 2
}

func matchesVector(text string, mayRange bool, a *schema.Alternative) bool {
	r, rest, ok := value.VectorRange(text)
	if !ok || rest != "" || r.Random && !mayRange {
		return false
	}
	isAllowed := func(v value.Vector) bool {
		isWhole := v.X == math.Trunc(v.X) && v.Y == math.Trunc(v.Y) && v.Z == math.Trunc(v.Z)
		// A z of 0 is what a vector of two components has.
		return (isWhole || !a.Whole) && a.Allows(v.X) && a.Allows(v.Y) && (v.Z == 0 || a.Allows(v.Z))
	}
	return isAllowed(r.Low) && (!r.Random || isAllowed(r.High))
}

// hasFourComponents reports whether a text is (r, g, b, a), or a range between two of those.
func hasFourComponents(text string) bool {
	bounds := strings.Split(text, "~")
	for _, bound := range bounds {
		inside, opened := strings.CutPrefix(strings.TrimSpace(bound), "(")
		inside, closed := strings.CutSuffix(inside, ")")
		components := strings.Split(inside, ",")
		isNoNumber := func(component string) bool {
			_, rest, ok := value.Float(strings.TrimSpace(component))
			return !ok || rest != ""
		}
		if !opened || !closed || len(components) != 4 || slices.ContainsFunc(components, isNoNumber) {
			return false
		}
	}
	return len(bounds) <= 2
}

// IsMisreadAsOctal reports whether a leading 0 changes the value of a whole number.
func IsMisreadAsOctal(text string) bool {
	if base, _ := value.Base(text); base != 8 {
		return false
	}
	asOrx, rest, _ := value.Int(text)
	asMeant, _ := strconv.ParseInt(text[:len(text)-len(rest)], 10, 64)
	return asOrx != asMeant
}

// startsWithWord keeps whitewolf.ogg from passing for the noise white.
func startsWithWord(text, word string) bool {
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return false
	}
	return strings.HasSuffix(word, ":") || !strings.Contains(text, ".") || strings.Contains(text, " ")
}

// letterRuns yields the words of a text, but not the letters inside numbers.
func letterRuns(text string) iter.Seq[ast.Span] {
	isLetter := func(c byte) bool { return 'a' <= c && c <= 'z' }
	return func(yield func(ast.Span) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && (isLetter(text[i]) || i > start && isDigit(text[i])) {
				i++
			}
			isWord := i > start && (start == 0 || !isDigit(text[start-1]))
			if isWord && !yield(ast.Span{Start: start, End: i}) {
				return
			}
		}
	}
}

// hasFlag searches the whole text for each flag, as the engine does.
func hasFlag(text string, flags []string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(text, flag) })
}

// UnknownFlag returns the first word of a text in which the engine finds none of the flags.
func UnknownFlag(text string, flags []string) (at ast.Span, found bool) {
	lower := command.Lower(text)
	for span := range letterRuns(lower) {
		word := span.Of(lower)
		if !hasFlag(word, flags) && strings.Trim(word, "xyz") != "" && word != "and" {
			return span, true
		}
	}
	return ast.Span{}, false
}
