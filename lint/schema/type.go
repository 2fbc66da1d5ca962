package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// A Type is what a key accepts: any one of its alternatives, for each item.
type Type struct {
	// List is whether the engine reads each item. Otherwise it picks one at random.
	List bool
	// Most is how many items it reads, or 0 for all.
	Most         int
	Alternatives []Alternative
	// Text is the type as the schema writes it.
	Text string
}

// A Form is one way in which an item can be read.
type Form string

// The forms.
const (
	Text    Form = "text"
	Bool    Form = "bool"
	Int     Form = "int"
	Float   Form = "float"
	Vector  Form = "vector"
	Color   Form = "color"
	Word    Form = "word"   // one of Words, in any letter case
	Exact   Form = "exact"  // one of Words
	Prefix  Form = "prefix" // starts with one of Words, in any letter case
	Flags   Form = "flags"  // any of Words together
	Section Form = "section"
	Name    Form = "name" // a section that need not exist
	Asset   Form = "asset"
	Locale  Form = "locale"
	Line    Form = "command"
	Group   Form = "group"
	Folder  Form = "folder"

	wordList Form = "set" // a Word whose words are under [Words]
)

var forms = []Form{Text, Bool, Int, Float, Vector, Color, Word, Exact, Prefix, Flags, Section, Name, Asset, Locale, Line, Group, Folder, wordList}

// An Alternative is a form with its details.
type Alternative struct {
	Form      Form
	Low, High float64  // the limits of a number
	Words     []string // for an asset, its resource group
	Kinds     Kinds    // what the named section is used as
}

// Has reports whether any alternative has the form.
func (t *Type) Has(form Form) bool {
	return slices.ContainsFunc(t.Alternatives, func(a Alternative) bool { return a.Form == form })
}

// Names returns what a section that the key names is used as.
func (t *Type) Names() (kinds Kinds) {
	for _, a := range t.Alternatives {
		kinds = kinds.With(a.Kinds)
	}
	return kinds
}

// cutCall splits "name(inside)".
func cutCall(text string) (name, inside string, err error) {
	name, inside, open := strings.Cut(strings.TrimSpace(text), "(")
	inside, closed := strings.CutSuffix(inside, ")")
	if open != closed {
		return "", "", fmt.Errorf("%s lacks its closing )", ast.Quote(text))
	}
	return name, inside, nil
}

func (s *Schema) parseType(text string) (t Type, err error) {
	t.Text = text
	if first, rest, _ := strings.Cut(text, " "); first == "list" || strings.HasPrefix(first, "list(") {
		_, most, err := cutCall(first)
		if t.Most, _ = strconv.Atoi(cmp.Or(most, "0")); err != nil || most != "" && t.Most < 1 {
			return t, fmt.Errorf("%s should be list or list(N)", ast.Quote(first))
		}
		t.List, text = true, rest
	}
	for written := range strings.SplitSeq(text, "|") {
		a, err := s.parseAlternative(written)
		if err != nil {
			return t, err
		}
		t.Alternatives = append(t.Alternatives, a)
	}
	return t, nil
}

func (s *Schema) parseAlternative(text string) (Alternative, error) {
	name, inside, err := cutCall(text)
	a := Alternative{Form: Form(name), Low: math.Inf(-1), High: math.Inf(1), Words: strings.Fields(inside)}
	switch {
	case err != nil:
		return a, err
	case !slices.Contains(forms, a.Form):
		return a, fmt.Errorf("there is no type %s%s", ast.Quote(name), nearest(name, forms))
	case (a.Form == Int || a.Form == Float) && inside != "":
		low, high, isRange := strings.Cut(inside, "..")
		var lowErr, highErr error
		a.Low, lowErr = strconv.ParseFloat(cmp.Or(low, "-inf"), 64)
		a.High, highErr = strconv.ParseFloat(cmp.Or(high, "inf"), 64)
		if !isRange || lowErr != nil || highErr != nil {
			return a, fmt.Errorf("the limits %s should be LOW..HIGH", ast.Quote(inside))
		}
	case a.Form == wordList:
		if a.Form, a.Words = Word, s.words[inside]; a.Words == nil {
			return a, fmt.Errorf("[Words] has no list %s", ast.Quote(inside))
		}
	case a.Form == Section || a.Form == Name:
		for _, kind := range a.Words {
			if s.kinds[kind] == nil {
				return a, fmt.Errorf("there is no [Kind:%s]", kind)
			}
		}
		a.Kinds = s.Named(a.Words...)
	case len(a.Words) == 0 && slices.Contains([]Form{Word, Exact, Prefix, Flags, Asset}, a.Form):
		return a, fmt.Errorf("%s needs words in brackets", name)
	}
	return a, nil
}

func nearest[T ~string](wrong string, names []T) string {
	return suggest.Of(names).Nearest(wrong).Advice()
}
