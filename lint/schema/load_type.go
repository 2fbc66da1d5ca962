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

// These are written like forms, and stand for others.
const (
	wordList Form = "set"   // a Word whose words are under [Words]
	group    Form = "group" // uses(Group)
)

var forms = []Form{
	Text, Bool, Int, Float, Duration, Vector, Color, Word, Exact, Prefix, Flags, Folder, wordList,
	Section, Name, Parent, KeyName, Asset, Locale, Declares, Uses, Line, Event, group,
}

// The namespaces that forms imply. The schema of the language itself has them.
const (
	groupNamespace = "Group"
	// TranslationNamespace holds the names that a $ value uses.
	TranslationNamespace = "Translation"
	// CommandNamespace holds the aliases that a game adds.
	CommandNamespace = "Command"
)

// cutCall splits "name(inside)".
func cutCall(text string) (name, inside string, err error) {
	name, inside, open := strings.Cut(strings.TrimSpace(text), "(")
	inside, closed := strings.CutSuffix(inside, ")")
	if open != closed {
		return "", "", fmt.Errorf("%s lacks its closing )", ast.Quote(text))
	}
	return name, inside, nil
}

func (s *Schema) parseType(text string) (Type, error) {
	t := Type{Text: text}
	first, rest, _ := strings.Cut(text, " ")
	if first == "list" || strings.HasPrefix(first, "list(") {
		if !t.parseList(first) {
			return t, fmt.Errorf("%s should be list, list(MOST) or list(LEAST..MOST)", ast.Quote(first))
		}
		text = rest
	}
	for written := range strings.SplitSeq(text, "|") {
		a, err := s.parseAlternative(written)
		if err != nil {
			return t, err
		}
		t.Alternatives = append(t.Alternatives, a)
		t.links = t.links || a.Form.Links()
	}
	return t, nil
}

func (t *Type) parseList(text string) (ok bool) {
	_, counts, err := cutCall(text)
	least, most, isRange := strings.Cut(counts, "..")
	if !isRange {
		least, most = "", counts
	}
	var leastErr, mostErr error
	t.List = true
	t.Least, leastErr = strconv.Atoi(cmp.Or(least, "0"))
	t.Most, mostErr = strconv.Atoi(cmp.Or(most, "0"))
	return cmp.Or(err, leastErr, mostErr) == nil && t.Least >= 0 && (most == "" || t.Most >= max(1, t.Least))
}

func (s *Schema) parseAlternative(text string) (Alternative, error) {
	name, inside, err := cutCall(text)
	if err != nil {
		return Alternative{}, err
	}
	a := Alternative{Form: Form(name), Low: math.Inf(-1), High: math.Inf(1), Words: strings.Fields(inside)}
	if len(a.Words) == 0 && slices.Contains([]Form{Word, Exact, Prefix, Flags, Asset, Declares, Uses}, a.Form) {
		return a, fmt.Errorf("%s needs words in brackets", name)
	}
	switch a.Form {
	case Int, Float, Duration:
		err = a.parseLimits(inside)
	case Color:
		a.Alpha = inside == "alpha"
		if !a.Alpha {
			err = a.parseLimits(inside)
		}
	case Vector:
		a.Whole = inside == "int"
		if !a.Whole {
			err = a.parseLimits(inside)
		}
	case wordList:
		a.Form = Word
		a.Words = s.words[inside]
		if a.Words == nil {
			err = fmt.Errorf("[Words] has no list %s", ast.Quote(inside))
		}
	case Section, Name:
		a.Kinds = s.Named(a.Words...)
		for _, kind := range a.Words {
			if s.kinds[kind] == nil {
				err = fmt.Errorf("there is no [Kind:%s]", kind)
			}
		}
	case Declares, Uses:
		a.Namespace = s.Namespace(inside)
		if a.Namespace == nil {
			err = fmt.Errorf("[Namespaces] has no %s", ast.Quote(inside))
		}
	case group:
		a.Form = Uses
		a.Namespace = s.Namespace(groupNamespace)
	case Locale:
		a.Namespace = s.Namespace(TranslationNamespace)
	case Asset:
		a.Namespace = s.Namespace(a.Words[0])
	default:
		if !slices.Contains(forms, a.Form) {
			err = fmt.Errorf("there is no type %s%s", ast.Quote(name), nearest(name, forms))
		}
	}
	return a, err
}

func (a *Alternative) parseLimits(text string) error {
	if text == "" {
		return nil
	}
	low, high, isRange := strings.Cut(text, "..")
	low, isOpen := strings.CutPrefix(low, ">")
	var lowErr, highErr error
	a.Low, lowErr = strconv.ParseFloat(cmp.Or(low, "-inf"), 64)
	a.High, highErr = strconv.ParseFloat(cmp.Or(high, "inf"), 64)
	if !isRange || lowErr != nil || highErr != nil {
		return fmt.Errorf("the limits %s should be LOW..HIGH", ast.Quote(text))
	}
	if isOpen {
		a.Low = math.Nextafter(a.Low, math.Inf(1))
	}
	return nil
}
