package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// These are written like forms, and are shorthands for others.
const (
	wordListForm Form = "set"   // a Word whose words are under [Words]
	groupForm    Form = "group" // uses(Group)
)

var (
	allForms = []Form{
		Text, Bool, Int, Float, Duration, Vector, Color, Word, Exact, Prefix, Flags, Folder, wordListForm,
		Section, Name, Parent, KeyName, Asset, Locale, Declares, Uses, Line, Event, groupForm,
	}
	formsWithWords = []Form{Word, Exact, Prefix, Flags, Asset, Declares, Uses}
)

// typeOf parses a type, once for each text.
func (l *loader) typeOf(text string) (Type, error) {
	if t, found := l.types[text]; found {
		return t, nil
	}
	t, err := l.parseType(text)
	if err == nil {
		l.types[text] = t
	}
	return t, err
}

// parseType reads "[list] ALTERNATIVE|ALTERNATIVE...".
func (s *Schema) parseType(text string) (Type, error) {
	t := Type{Text: text}
	first, rest, _ := strings.Cut(text, " ")
	if first == "list" || strings.HasPrefix(first, "list(") {
		if !t.parseList(first) {
			return t, fmt.Errorf("%s should be list, list(MOST) or list(LEAST..MOST)", ast.Quote(first))
		}
		text = rest
	}
	t.Alternatives = make([]Alternative, 0, 1+strings.Count(text, "|"))
	for written := range strings.SplitSeq(text, "|") {
		alternative, err := s.parseAlternative(written)
		if err != nil {
			return t, err
		}
		t.Alternatives = append(t.Alternatives, alternative)
		t.links = t.links || alternative.Form.Links()
	}
	return t, nil
}

// parseList reads "list", "list(MOST)" or "list(LEAST..MOST)", and reports whether it is well formed.
func (t *Type) parseList(text string) bool {
	_, counts, ok := cutCall(text)
	leastText, mostText, isRange := strings.Cut(counts, "..")
	if !isRange {
		leastText, mostText = "", counts
	}
	least, leastErr := strconv.Atoi(cmp.Or(leastText, "0"))
	most, mostErr := strconv.Atoi(cmp.Or(mostText, "0"))
	if !ok || leastErr != nil || mostErr != nil || least < 0 {
		return false
	}
	t.List = true
	t.Least, t.Most = least, most
	return mostText == "" || most >= max(1, least)
}

func (s *Schema) parseAlternative(text string) (Alternative, error) {
	name, argument, ok := cutCall(text)
	if !ok {
		return Alternative{}, bracketError(text)
	}
	a := Alternative{Form: Form(name), Low: math.Inf(-1), High: math.Inf(1), Words: strings.Fields(argument)}
	if !slices.Contains(allForms, a.Form) {
		return a, fmt.Errorf("there is no type %s%s", ast.Quote(name), didYouMean(name, allForms))
	}
	if len(a.Words) == 0 && slices.Contains(formsWithWords, a.Form) {
		return a, fmt.Errorf("%s needs words in brackets", name)
	}
	var err error
	switch {
	case a.Form == Color && argument == "alpha":
		a.Alpha = true
	case a.Form == Vector && argument == "int":
		a.Whole = true
	case a.Form == Int, a.Form == Float, a.Form == Duration, a.Form == Color, a.Form == Vector:
		err = a.parseLimits(argument)
	default:
		err = s.resolveNames(&a, argument)
	}
	return a, err
}

// resolveNames looks up the list of words, the kinds or the namespace that an alternative refers to.
func (s *Schema) resolveNames(a *Alternative, argument string) error {
	switch a.Form {
	case wordListForm:
		a.Form = Word
		a.Words = s.words[argument]
		if a.Words == nil {
			return fmt.Errorf("[Words] has no list %s", ast.Quote(argument))
		}
	case Section, Name:
		a.Kinds = s.Named(a.Words...)
		for _, kind := range a.Words {
			if s.kinds[kind] == nil {
				return fmt.Errorf("there is no [Kind:%s]", kind)
			}
		}
	case Declares, Uses:
		a.Namespace = s.Namespace(argument)
		if a.Namespace == nil {
			return fmt.Errorf("[Namespaces] has no %s", ast.Quote(argument))
		}
	case groupForm:
		a.Form = Uses
		a.Namespace = s.Namespace(groupNamespace)
	case Locale:
		a.Namespace = s.Namespace(TranslationNamespace)
	case Asset:
		a.Namespace = s.Namespace(a.Words[0])
	}
	return nil
}

// parseLimits reads "LOW..HIGH", where either may be left out, and ">LOW" excludes LOW.
func (a *Alternative) parseLimits(text string) error {
	if text == "" {
		return nil
	}
	lowText, highText, isRange := strings.Cut(text, "..")
	lowText, excludesLow := strings.CutPrefix(lowText, ">")
	low, lowErr := strconv.ParseFloat(cmp.Or(lowText, "-inf"), 64)
	high, highErr := strconv.ParseFloat(cmp.Or(highText, "inf"), 64)
	if !isRange || lowErr != nil || highErr != nil {
		return fmt.Errorf("the limits %s should be LOW..HIGH", ast.Quote(text))
	}
	if excludesLow {
		low = math.Nextafter(low, math.Inf(1))
	}
	a.Low, a.High = low, high
	return nil
}
