package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// sectionLists are the keys that list sections, in any kind.
var sectionLists = &rule.Fact[map[string]bool]{
	Name:         "keys that list sections",
	SameInLevels: true,
	Compute:      listSectionListKeys,
}

func listSectionListKeys(p *rule.Pass) map[string]bool {
	keys := map[string]bool{}
	for _, kind := range p.Schema.Kinds {
		for _, key := range kind.Keys {
			if key.List && len(key.Alternatives) == 1 && key.Has(schema.Section) {
				keys[key.Name] = true
			}
		}
	}
	return keys
}

var missingSection = &rule.Rule{
	Name:     "missing-section",
	Severity: ast.Warning,
	Summary:  "A name that leads to no section",
	Needs:    []rule.AnyFact{sectionLists, languages},
	Key:      checkEmptyItems,
	Link:     throughTranslations(checkSectionLink),
	Block:    checkReusedListKeys,
	Program:  checkNamesInCode,
}

func checkSectionLink(p *rule.Pass, link *model.Link) {
	switch {
	case link.Target.Category != model.SectionCategory || link.Role != model.InValue && link.Role != model.InCommand:
	case link.Call != nil:
		checkSectionArgument(p, link)
	case link.Effect == schema.Makes && link.Role == model.InValue && link.Type.Key.Reader == schema.Orx:
		p.Reportf(link.Place,
			"orx looks a section up by its whole name, so %s with its @ makes nothing; give it a header",
			ast.Quote(link.Target.Name))
	case link.Required && p.IsMissing(link) && !p.MayBeCustomKey(link.Section, link.Key, link.Type):
		reportMissingSection(p, link)
	}
}

// checkEmptyItems finds an empty item in a list whose reader takes it for a name.
func checkEmptyItems(p *rule.Pass, u *model.Use) {
	if u.Type.Key.NoGaps && u.Value.Len() > 1 && slices.Contains(u.Value.RawItems(), "") {
		p.Reportf(u.Value.Place(), "%s has an empty item, and %s complains that there is no such section; remove its #",
			u.Key, u.Type.Key.Reader)
	}
}

// checkNamesInCode looks at the strings that the game's code passes to functions that take a section.
func checkNamesInCode(p *rule.Pass) {
	if p.Program.Base() != nil {
		return
	}
	for _, link := range p.CodeLinks() {
		name := link.Target.Name
		isThere := p.Section(name) != nil || p.Has(name, model.Declared|model.Created|model.Inherited)
		if link.Target.Category != model.SectionCategory || isThere {
			continue
		}
		if !p.CodeMayDeclare(name) && !schema.MatchAny(p.Schema.Sections, name) {
			d := p.Reportf(link.Place, "there is no section %s, so orx finds no such %s",
				ast.Quote(name), kindNames(p, link.Kinds))
			d.Message += nearestSection(p, name, "").Advice()
		}
	}
}

func reportMissingSection(p *rule.Pass, link *model.Link) {
	name := link.Target.Name
	nearest := nearestSection(p, name, link.Section)
	list := intendedList(name, func(part string) bool { return p.Section(part) != nil })
	// With no name near it, the key may be the game's own: it reads it, or little says that the engine does.
	mayBeCustomKey := p.Code.Mentions(link.Key) || link.Type.Kinds.Within(p.Section(link.Section).Hinted)
	if nearest.Name == "" && list == "" && mayBeCustomKey {
		return
	}
	effect := consequence(link.Type, "leaves out this "+kindNames(p, link.Kinds))
	d := p.Reportf(link.Place, "there is no section %s, %s", ast.Quote(name), effect)
	if name == "default" { // older versions had a font of that name, and the effect is the one that was meant
		d.Severity = ast.Hint
	}
	if list != "" {
		suggestList(d, name, list)
		return
	}
	mayCloseCycle := nearest.Name != "" && link.Type.List && p.Value(nearest.Name, link.Key).Raw() != ""
	suggestName(d, name, uncertainIf(mayCloseCycle, nearest))
}

func lacksSection(p *rule.Pass, name string) bool {
	return !p.MayExist(name) && p.Schema.SettingsKind(name) == nil
}

func checkSectionArgument(p *rule.Pass, link *model.Link) {
	name, command := link.Target.Name, link.Call.Name.Value
	isChecked := link.Required || link.Effect == schema.Reads && link.Call.Command != nil
	if !isChecked || !link.Editable() || !lacksSection(p, name) {
		return
	}
	nearest := nearestSection(p, name, "")
	if link.Required {
		d := p.Reportf(link.Place, "there is no section %s, so %s does nothing", ast.Quote(name), command)
		suggestName(d, name, nearest)
	} else if model.IsTypo(name, nearest) { // a game may read a section that it makes while it runs
		d := p.Reportf(link.Place, "there is no section %s, so %s gets nothing from it", ast.Quote(name), command)
		suggestName(d, name, nearest)
	}
}

// checkReusedListKeys looks at the engine's keys where a game reads them itself, as [Game] ViewportList.
// Little says that they hold names there, so only a typo for a section's name counts.
func checkReusedListKeys(p *rule.Pass, b *model.Block) {
	f := b.File
	for n, t := range p.TypedEntries(b) {
		key := n.Name.Of(f.Text)
		if t.Key != nil || !strings.HasSuffix(key, "List") || !sectionLists.Of(p)[key] {
			continue
		}
		for item := range n.Items(f.Text) {
			name := item.Of(f.Text)
			if name == "" || ast.IsCommand(name) || strings.Contains(name, "@") || !lacksSection(p, name) {
				continue
			}
			if nearest := nearestSection(p, name, b.Section); model.IsTypo(name, nearest) {
				d := p.Reportf(f.At(item), "there is no section %s, so the game finds no keys for this item of %s",
					ast.Quote(name), key)
				suggestName(d, name, uncertain(nearest))
			}
		}
	}
}

var misspeltSection = &rule.Rule{
	Name:      "misspelt-section",
	Severity:  ast.Warning,
	Summary:   "A section that is nearly one that orx reads settings from",
	Unanimous: true,
	Section:   checkSettingsName,
}

func checkSettingsName(p *rule.Pass, s *model.Section) {
	meant, kind := p.NearSettings(s)
	if kind == nil || p.MayBeNamed(s.Name) {
		return
	}
	at := p.Config(s.Name).Place()
	if i := strings.Index(at.Text(), s.Name); i >= 0 {
		at.Span = ast.Span{Start: at.Start + i, End: at.Start + i + len(s.Name)}
	}
	d := p.Reportf(at, "%s reads no section %s, so these settings have no effect",
		kind.Keys[0].Reader, ast.Quote(s.Name))
	suggestName(d, s.Name, uncertain(meant)) // its keys may override those under the right name
}
