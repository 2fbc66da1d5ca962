package rules

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A misreading is what becomes of a text that does not fit its type, and what to do about it.
type misreading struct {
	effect, advice string
	replacement    string // what to write in its place, if one text is likeliest
	certain        bool   // nothing else can have been meant
}

func (m misreading) suggest(right string, certain bool) misreading {
	m.advice = "write " + right
	m.replacement = right
	m.certain = certain
	return m
}

func (m misreading) String() string {
	if m.advice == "" {
		return m.effect
	}
	return m.effect + "; " + m.advice
}

// misreadAs says what a reader makes of a text that is not wholly of its type.
// The objects package refuses such a text whole.
func misreadAs(t *schema.KeyType, what, effect string) misreading {
	if t.Key.Reader == schema.Objects {
		effect = "is no " + what + ", " + cannotSpawn
	}
	return misreading{effect: effect}
}

func explainBool(text string, t *schema.KeyType) misreading {
	read, _, _ := value.Bool(text)
	m := misreadAs(t, "bool", fmt.Sprintf("is read as %v", read))
	switch strings.ToLower(text) {
	case "yes", "on", "y", "enabled":
		return m.suggest("true", true)
	case "no", "off", "n", "disabled":
		return m.suggest("false", true)
	}
	m.advice = "write true or false"
	return m
}

func allowsRange(a *schema.Alternative, r value.Range[float64]) bool {
	return a.Allows(r.Low) && (!r.Random || a.Allows(r.High))
}

func outsideLimits(a *schema.Alternative, t *schema.KeyType) misreading {
	if a.Low == math.SmallestNonzeroFloat64 {
		return misreading{effect: fmt.Sprintf("is not above 0, as %s needs", t.Key.Reader)}
	}
	if math.IsInf(a.High, 1) {
		return misreading{effect: fmt.Sprintf("is below %v, the least that %s takes", a.Low, t.Key.Reader)}
	}
	return misreading{effect: fmt.Sprintf("is outside what %s takes, which is %v to %v", t.Key.Reader, a.Low, a.High)}
}

func explainNumber(text string, a *schema.Alternative, t *schema.KeyType) misreading {
	r, rest, ok := value.FloatRange(text)
	read, number := value.FormatFloat(r.Low), "number"
	if a.Form == schema.Int {
		var whole value.Range[int64]
		whole, rest, ok = value.IntRange(text)
		read, number = strconv.FormatInt(whole.Low, 10), "whole number"
	}
	switch {
	case a.Form == schema.Int && model.IsMisreadAsOctal(text):
		m := misreading{effect: "is octal because of its leading 0, so it is read as " + read, advice: "remove that"}
		if n, err := strconv.Atoi(text); err == nil {
			return m.suggest(strconv.Itoa(n), a.Allows(float64(n)))
		}
		return m
	case !ok:
		return misreading{effect: "is no number, " + consequence(t, "reads 0")}
	case strings.HasPrefix(strings.TrimSpace(rest), ",") && strings.Trim(text, "0123456789+-.,~ \t") == "":
		return explainCommas(text, read, a, t)
	case rest != "":
		ignored := ast.Quote(strings.TrimSpace(rest))
		return misreadAs(t, number, fmt.Sprintf("is read as %s: orx ignores %s", read, ignored))
	case !allowsRange(a, r):
		return outsideLimits(a, t)
	case r.Low > r.High && a.Form == schema.Int:
		return misreading{
			effect: "has its larger bound first, so orx draws far outside it, or crashes",
			advice: "swap them",
		}
	}
	const cause = "orx finds no range in quotes, or in what += adds to a list without one"
	return misreading{effect: "is always " + read + ": " + cause}
}

func explainDuration(text string, a *schema.Alternative, t *schema.KeyType) misreading {
	_, rest, isNumber := value.FloatRange(text)
	if _, err := time.ParseDuration(text); err == nil || isNumber && rest == "" {
		return outsideLimits(a, t)
	}
	return misreading{
		effect: "is no duration, " + consequence(t, "cannot read it"),
		advice: "write seconds, or a time such as 250ms",
	}
}

var (
	thousands = lazyRegexp(`^[-+]?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?$`)
	// Few write a fraction with a 0 at its end, so 10,20 is likelier to be two numbers.
	roundFraction = lazyRegexp(`,\d+0\b`)
)

// lazyRegexp compiles at the first use, which spares every run that has no such mistake.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// explainCommas offers each thing that the commas of a number may stand for.
func explainCommas(text, read string, a *schema.Alternative, t *schema.KeyType) misreading {
	m := misreadAs(t, "number", "is read as "+read+", because a comma ends a number")
	pointed := strings.ReplaceAll(text, ",", ".")
	r, rest, _ := value.FloatRange(pointed)
	isDecimal := a.Form == schema.Float && rest == "" && !strings.HasSuffix(text, ",")
	isRound := roundFraction().MatchString(text)
	isGrouped := !slices.ContainsFunc(strings.Split(text, "~"), func(bound string) bool {
		return !thousands().MatchString(strings.TrimSpace(bound))
	})

	var likeliest string
	vector, isVector := withBrackets(text)
	takesVector := t.Has(schema.Vector, schema.Color)
	switch {
	case isVector && takesVector:
		m.effect = "is no vector without brackets, so no more than " + read + " is read"
		likeliest = vector
		isDecimal = isDecimal && !strings.HasSuffix(text, "0")
	case t.List:
		likeliest = asList(text)
		isDecimal = isDecimal && !isRound
	case isGrouped:
		likeliest = strings.ReplaceAll(text, ",", "")
	case isDecimal:
		m = misreadAs(t, "number", "is read as "+read+", because a decimal comma ends a number")
		return m.suggest(pointed, !takesVector && !isRound && allowsRange(a, r))
	case takesVector:
		m.advice = "write one number, or two or three in brackets"
		return m
	default:
		m.advice = "write one number, or a range with ~"
		return m
	}
	m = m.suggest(likeliest, false)
	if isDecimal {
		m.advice += ", or " + pointed + " if that is a decimal comma"
		m.replacement = ""
	}
	return m
}

// withBrackets returns the vector or the range of vectors that text would be with brackets.
func withBrackets(text string) (vector string, ok bool) {
	var bounds []string
	for bound := range strings.SplitSeq(text, "~") {
		bounds = append(bounds, "("+strings.Join(splitAtCommas(bound), ", ")+")")
	}
	vector = strings.Join(bounds, " ~ ")
	_, rest, ok := value.VectorRange(vector)
	return vector, ok && rest == ""
}

func explainVector(p *rule.Pass, text string, a *schema.Alternative, t *schema.KeyType) misreading {
	_, unread, isRange := value.VectorRange(text)
	isWellFormed := isRange && unread == ""
	if isWellFormed && a.Whole {
		return misreading{effect: "has a fraction, " + consequence(t, "cannot read it"), advice: "write whole numbers"}
	}
	if isWellFormed && (!math.IsInf(a.Low, 0) || !math.IsInf(a.High, 0)) {
		return outsideLimits(a, t)
	}
	if v, rest, ok := value.ReadVector(text); ok {
		return misreading{effect: fmt.Sprintf("is read as %v: orx ignores %s", v, ast.Quote(strings.TrimSpace(rest)))}
	}
	if a.Form == schema.Color && isLetter(text[0]) {
		advice := nearestAmong(p.ColorNames(), text).Advice()
		return misreading{effect: "is no colour that orx knows, " + consequence(t, "does not apply it") + advice}
	}
	m := misreading{
		effect: "is no vector, " + consequence(t, "ignores it"),
		advice: "write two or three numbers in brackets, with commas between them",
	}
	switch vector, isVector := withBrackets(text); {
	case isVector:
		return m.suggest(vector, false)
	case strings.Contains(text, "~"):
	case strings.Count(text, ",") > 2:
		m.advice = "a vector has two or three components"
	case strings.Count(text, "(") != strings.Count(text, ")"):
		m.advice = "a bracket is missing"
	}
	return m
}
