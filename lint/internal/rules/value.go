package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// mismatchesOf returns the items that do not fit their key, except those that may be the game's own use of it.
func mismatchesOf(p *rule.Pass, u *model.Use) []model.Mismatch {
	if len(u.Mismatches) == 0 || !p.MayBeCustomKey(u.Section.Name, u.Key, u.Type) {
		return u.Mismatches
	}
	mayBeMeant := func(m model.Mismatch) bool { return !model.IsMalformedVector(m.Raw()) }
	return slices.DeleteFunc(slices.Clone(u.Mismatches), mayBeMeant)
}

// keyLabel names the key through which the engine reads an item,
// with its section if the item is written at another key.
func keyLabel(u *model.Use, item resolver.Value) string {
	at := item.Place()
	if at.Source == nil || u.Value.Len() != 1 {
		return u.Key
	}
	text := at.Source.Text
	lineStart := strings.LastIndexAny(text[:at.Start], "\r\n") + 1
	if strings.HasPrefix(strings.TrimLeft(text[lineStart:], " \t"), u.Key) {
		return u.Key
	}
	return u.Section.Name + "." + u.Key
}

var wrongType = &rule.Rule{
	Name:     resolver.RuleWrongType,
	Severity: ast.Warning,
	Summary:  "A value that is not of its key's type, or is out of range",
	Needs:    []rule.AnyFact{builtinKinds, applicableChecks},
	Key:      checkValueType,
	Section:  checkSectionTypes,
	Block:    checkTimes,
}

func checkValueType(p *rule.Pass, u *model.Use) {
	if u.Value.Len() < u.Type.Least && !u.Value.IsCommand() {
		p.Reportf(u.Value.Place(), "%s needs at least %d items and has %d, %s; put # between them",
			u.Key, u.Type.Least, u.Value.Len(), consequence(u.Type, "cannot use it"))
	}
	checkPlacement(p, u)
	checkModifiers(p, u)
	mismatches := mismatchesOf(p, u)
	if len(mismatches) == 0 || checkHexColor(p, u) {
		return
	}
	for _, m := range mismatches {
		checkMismatch(p, u, m)
	}
}

func checkSectionTypes(p *rule.Pass, s *model.Section) {
	checkExpectations(p, s)
	checkStackQuantity(p, s)
}

func checkMismatch(p *rule.Pass, u *model.Use, m model.Mismatch) {
	text := m.Raw()
	var reading misreading
	switch m.Intended.Form {
	case schema.Bool:
		reading = explainBool(text, u.Type)
	case schema.Int, schema.Float:
		reading = explainNumber(text, m.Intended, u.Type)
	case schema.Duration:
		reading = explainDuration(text, m.Intended, u.Type)
	case schema.Vector, schema.Color:
		reading = explainVector(p, text, m.Intended, u.Type)
	default:
		return
	}
	// The game may read the key as another type, unless no type would make sense of the text.
	isYesOrNo := m.Intended.Form == schema.Bool && reading.certain
	isNonsense := isYesOrNo || model.IsMalformedVector(text) || model.IsMisreadAsOctal(text)
	if p.Code.Mentions(u.Key) && !isNonsense && u.Type.Key.Reader == schema.Orx {
		return
	}
	if typo := model.DescribeLookalike(text); typo != "" {
		reading.advice = typo
	}
	d := p.Reportf(m.Place(), "%s for %s %s", ast.Quote(text), keyLabel(u, m.Value), reading)
	if reading.replacement != "" && d.Text() == text {
		proposeText(d, reading.replacement, reading.certain && isOnlyReader(p, u))
	}
}

// checkStackQuantity finds a stack with a fraction.
// It looks at each section, since an heir may be what makes a Quantity a stack's.
func checkStackQuantity(p *rule.Pass, s *model.Section) {
	if !s.Kinds.Meets(builtinKinds.Of(p).item) || s.OnlyInherited() {
		return
	}
	if kind := p.Value(s.Name, "Collection"); kind.Len() != 1 || !strings.EqualFold(kind.Raw(), "stack") {
		return
	}
	quantity := p.Value(s.Name, "Quantity")
	for item := range quantity.Items() {
		text := item.Raw()
		r, rest, ok := value.FloatRange(text)
		if ok && rest == "" && (r.Low != math.Trunc(r.Low) || r.Random && strings.Contains(text, ".")) {
			p.Reportf(item.Place(), "%s for Quantity is no whole number, so the stack %s cannot be spawned; "+
				"write one, or use Collection = liquid", ast.Quote(text), ast.Quote(s.Name))
			return
		}
	}
}

// isOnlyReader reports whether nothing else may read a key's text, and so want it as another type.
func isOnlyReader(p *rule.Pass, u *model.Use) bool {
	return !slices.Contains(u.Section.ReferenceKeys, u.Key) && !p.Has(u.Key, model.Read) && !p.Code.Mentions(u.Key)
}

// checkHexColor finds #RRGGBB, which orx reads as a list.
func checkHexColor(p *rule.Pass, u *model.Use) (found bool) {
	hex := u.Value.Item(1)
	if u.Value.Len() != 2 || u.Value.Raw() != "" || len(hex.Raw()) != len("RRGGBB") || !u.Type.Has(schema.Color) {
		return false
	}
	rgb, err := strconv.ParseUint(hex.Raw(), 16, 32)
	if err != nil {
		return false
	}
	at := hex.Place()
	if at.Source == nil || at.Source.Text[at.Start-1] != '#' {
		return false
	}
	at.Start--
	right := fmt.Sprintf("(%d, %d, %d)", rgb>>16, rgb>>8&255, rgb&255)
	d := p.Reportf(at, "orx reads %s as a list of two items, neither a colour; write ", at.Text())
	if u.Key == "RGB" || u.Key == "HSL" || u.Key == "HSV" { // their components go from 0 to 1
		d.Message += "Color = " + right + " in place of " + u.Key
		return true
	}
	d.Message += right
	// The scale of an FX slot's value depends on its Type.
	proposeText(d, right, strings.HasSuffix(u.Key, "Color") && isOnlyReader(p, u))
	return true
}
