package lint

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A misreading is what becomes of a text that does not fit its type, and what to do about it.
type misreading struct {
	effect, advice string
	right          string // what to write in its place, if one text is likeliest
	certain        bool   // nothing else can have been meant
}

func (m misreading) write(right string, certain bool) misreading {
	m.advice, m.right, m.certain = "write "+right, right, certain
	return m
}

func (m misreading) String() string {
	if m.advice == "" {
		return m.effect
	}
	return m.effect + "; " + m.advice
}

// readAs says what a reader makes of a text that is not wholly of its type. The objects package takes no part of one.
func readAs(t *KeyType, what, effect string) misreading {
	if t.Key.Reader == schema.Objects {
		effect = "is no " + what + ", " + unspawnable
	}
	return misreading{effect: effect}
}

func explainBool(text string, t *KeyType) misreading {
	read, _, _ := value.Bool(text)
	m := readAs(t, "bool", fmt.Sprintf("is read as %v", read))
	switch strings.ToLower(text) {
	case "yes", "on", "y", "enabled":
		return m.write("true", true)
	case "no", "off", "n", "disabled":
		return m.write("false", true)
	}
	m.advice = "write true or false"
	return m
}

func explainNumber(text string, a *schema.Alternative, t *KeyType) misreading {
	r, rest, ok := value.FloatRange(text)
	read, number := value.FormatFloat(r.Low), "number"
	if a.Form == schema.Int {
		var whole value.Range[int64]
		whole, rest, ok = value.IntRange(text)
		read, number = strconv.FormatInt(whole.Low, 10), "whole number"
	}
	switch {
	case a.Form == schema.Int && misreadAsOctal(text):
		m := misreading{effect: "is octal because of its leading 0, so it is read as " + read, advice: "remove that"}
		if n, err := strconv.Atoi(text); err == nil {
			return m.write(strconv.Itoa(n), within(a, float64(n), 0, false))
		}
		return m
	case !ok:
		return misreading{effect: "is no number, " + t.so("reads 0")}
	case strings.HasPrefix(strings.TrimSpace(rest), ",") && strings.Trim(text, "0123456789+-.,~ \t") == "":
		return explainCommas(text, read, a, t)
	case rest != "":
		return readAs(t, number, fmt.Sprintf("is read as %s: orx ignores %s", read, ast.Quote(strings.TrimSpace(rest))))
	case !within(a, r.Low, r.High, r.Random) && math.IsInf(a.High, 1):
		return misreading{effect: fmt.Sprintf("is below %v, the least that %s takes", a.Low, t.Key.Reader)}
	case !within(a, r.Low, r.High, r.Random):
		return misreading{effect: fmt.Sprintf("is outside what %s takes, which is %v to %v", t.Key.Reader, a.Low, a.High)}
	case r.Low > r.High && a.Form == schema.Int:
		return misreading{effect: "has its larger bound first, so orx draws far outside it, or crashes", advice: "swap them"}
	}
	return misreading{effect: fmt.Sprintf("is always %s: orx finds no range in quotes, or in what += adds to a list without one", read)}
}

var (
	thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?$`) })
	// Few write a fraction with a 0 at its end, so 10,20 is likelier to be two numbers.
	roundFraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\d+0\b`) })
)

// explainCommas offers each thing that the commas of a number may stand for.
func explainCommas(text, read string, a *schema.Alternative, t *KeyType) misreading {
	m := readAs(t, "number", "is read as "+read+", because a comma ends a number")
	pointed := strings.ReplaceAll(text, ",", ".")
	r, rest, _ := value.FloatRange(pointed)
	isDecimal := a.Form == schema.Float && rest == "" && !strings.HasSuffix(text, ",")
	isRound := roundFraction().MatchString(text)
	isGrouped := !slices.ContainsFunc(strings.Split(text, "~"), func(bound string) bool { return !thousands().MatchString(strings.TrimSpace(bound)) })

	var likeliest string
	vector, isVector := bracketed(text)
	takesVector := t.Has(schema.Vector) || t.Has(schema.Color)
	switch {
	case isVector && takesVector:
		m.effect = "is no vector without brackets, so no more than " + read + " is read"
		likeliest, isDecimal = vector, isDecimal && !strings.HasSuffix(text, "0")
	case t.List:
		likeliest, isDecimal = asList(text), isDecimal && !isRound
	case isGrouped:
		likeliest = strings.ReplaceAll(text, ",", "")
	case isDecimal:
		m = readAs(t, "number", "is read as "+read+", because a decimal comma ends a number")
		return m.write(pointed, !takesVector && !isRound && within(a, r.Low, r.High, r.Random))
	case takesVector:
		m.advice = "write one number, or two or three in brackets"
		return m
	default:
		m.advice = "write one number, or a range with ~"
		return m
	}
	if m = m.write(likeliest, false); isDecimal {
		m.advice, m.right = m.advice+", or "+pointed+" if that is a decimal comma", ""
	}
	return m
}

// bracketed returns the vector or the range of vectors that text would be with brackets.
func bracketed(text string) (vector string, ok bool) {
	var bounds []string
	for bound := range strings.SplitSeq(text, "~") {
		bounds = append(bounds, "("+strings.Join(betweenCommas(bound), ", ")+")")
	}
	vector = strings.Join(bounds, " ~ ")
	_, rest, ok := value.VectorRange(vector)
	return vector, ok && rest == ""
}

func betweenCommas(text string) (parts []string) {
	for part := range strings.SplitSeq(text, ",") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func asList(text string) string { return strings.Join(betweenCommas(text), " # ") }

// meantAsList returns text with # between its items, or "". Commas part items if any is known, and blanks if all are.
func meantAsList(text string, known func(item string) bool) string {
	if parts := betweenCommas(text); strings.Contains(text, ",") && slices.ContainsFunc(parts, known) {
		return asList(text)
	}
	if parts := strings.Fields(text); len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !known(part) }) {
		return strings.Join(parts, " # ")
	}
	return ""
}

func adviseList(d *ast.Diagnostic, wrong, list string) {
	if d.Message += "; only # separates the items of a list, so write " + list; d.Text() == wrong {
		offer(d, list, false)
	}
}

func explainVector(p *Pass, text string, form schema.Form, t *KeyType) misreading {
	if v, rest, ok := value.ReadVector(text); ok {
		return misreading{effect: fmt.Sprintf("is read as %v: orx ignores %s", v, ast.Quote(strings.TrimSpace(rest)))}
	}
	if form == schema.Color && (text[0]|0x20)-'a' < 26 {
		names := slices.Collect(p.Cursor.Section("Color").OwnKeys())
		for _, color := range value.NamedColors() {
			names = append(names, strings.ReplaceAll(color.Name, " ", ""))
		}
		return misreading{effect: "is no colour that orx knows, so it is not applied" + suggest.Of(names).Nearest(text).Advice()}
	}
	m := misreading{effect: "is no vector, " + t.so("ignores it"), advice: "write two or three numbers in brackets, with commas between them"}
	switch vector, isVector := bracketed(text); {
	case isVector:
		return m.write(vector, false)
	case strings.Contains(text, "~"):
	case strings.Count(text, ",") > 2:
		m.advice = "a vector has two or three components"
	case strings.Count(text, "(") != strings.Count(text, ")"):
		m.advice = "a bracket is missing"
	}
	return m
}
