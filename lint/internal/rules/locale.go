package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var missingTranslation = &rule.Rule{
	Name:     "missing-translation",
	Severity: ast.Warning,
	Summary:  "A $Key that no language has, or a key that one language lacks",
	Needs:    []rule.AnyFact{languages},
	Section:  compareLanguages,
	Link:     checkTranslation,
}

func checkTranslation(p *rule.Pass, link *model.Link) {
	if link.Target.Category != schema.TranslationNamespace || !link.Required || link.Call != nil {
		return
	}
	if !p.IsMissing(link) {
		checkHasLanguage(p, link)
		return
	}
	key, at := link.Target.Name, link.Place
	if !link.Implied {
		at.Start-- // a baseline knows the finding by this text, with its $
	}
	nearest := p.Names(p.Game.DeclaredIn(schema.TranslationNamespace)).Nearest(key, key)
	if nearest.Name != "" {
		nearest.Name = "$" + nearest.Name
	}
	suggestName(p.Reportf(at, "no language has the key %s, so orx shows nothing", ast.Quote(key)), "$"+key, nearest)
}

// compareLanguages looks, from the settings, for the keys that some of their languages lack.
func compareLanguages(p *rule.Pass, s *model.Section) {
	if s.Name != "Locale" {
		return
	}
	languages := languages.Of(p)
	for _, from := range languages {
		for _, to := range languages {
			if from != to {
				reportUntranslated(p, from, to)
			}
		}
	}
}

func reportUntranslated(p *rule.Pass, from, to string) {
	var lacking []string
	shared := 0
	for key := range p.Config(from).All() {
		if p.Value(to, key).Exists() {
			shared++
		} else if !p.IsSetElsewhere(to, key) && !p.Has(key, model.Written) {
			lacking = append(lacking, key)
		}
	}
	// Sections with little in common are for different locale groups.
	if shared < len(lacking) && p.Value("Locale", "LanguageList").Len() < 2 || shared == 0 && len(lacking) > 1 {
		return
	}
	for _, key := range lacking {
		if p.Code.Files > 0 && hasFormsOf(p, to, key) {
			continue
		}
		d := p.Reportf(p.Explain(from, key).Steps[0].Place,
			"%s has no %s, so orx shows nothing for it in that language",
			ast.Quote(to), ast.Quote(key))
		if !p.Has(key, model.Mentioned) && !p.Code.Mentions(key) && p.Code.Files > 0 {
			d.Severity = ast.Hint
		}
	}
}

// hasFormsOf reports whether a language has keys that start with a key, as for the plural that the code chooses.
func hasFormsOf(p *rule.Pass, language, key string) bool {
	keys := p.OwnKeyList(language).Sorted()
	next, _ := slices.BinarySearch(keys, key)
	return next < len(keys) && strings.HasPrefix(keys[next], key)
}

// maxLanguages bounds the pairs that are compared.
const maxLanguages = 200

var languages = &rule.Fact[[]string]{
	Name:         "languages",
	SameInLevels: true,
	Compute:      listLanguages,
}

func listLanguages(p *rule.Pass) (names []string) {
	kind := p.Schema.Named("Language")
	for s := range p.Sections() {
		if s.Named.Meets(kind) && len(names) < maxLanguages && !hasUndeclaredAncestor(p, p.Section(s.Name)) {
			names = append(names, s.Name)
		}
	}
	return names
}

// checkHasLanguage finds a $ in a game that selects no language.
func checkHasLanguage(p *rule.Pass, link *model.Link) {
	if p.Has("Locale", model.Declared|model.Created) || isCalled(p, "orxLocale_SelectLanguage") ||
		isCalled(p, "Locale.SelectLanguage") {
		return
	}
	hintf(p, link.Place, "nothing selects a language, so orx has no text for %s; add a [Locale], or write $$ for a $",
		ast.Quote("$"+link.Target.Name))
}

// translated yields the file or the section that each language has for a $Key.
func translated(p *rule.Pass, link *model.Link) iter.Seq[*model.Link] {
	return func(yield func(*model.Link) bool) {
		if link.Role != model.InValue || link.Type == nil {
			return
		}
		for _, language := range languages.Of(p) {
			for text := range script.Items(p.Value(language, link.Target.Name)) {
				meant := *link
				meant.Place = text.Place
				switch as, _ := model.Classify(text.Value, &link.Type.Type); {
				case as == nil:
					continue
				case as.Form == schema.Asset:
					meant.Target = model.Target{Category: model.FileCategory, Name: text.Value}
					meant.Group = as.Words[0]
				case as.Form == schema.Section:
					meant.Target = model.SectionTarget(text.Value)
					meant.Kinds = as.Kinds
				default:
					continue
				}
				if !yield(&meant) {
					return
				}
			}
		}
	}
}

// throughTranslations makes a hook see what each language has for a $Key.
func throughTranslations(hook func(*rule.Pass, *model.Link)) func(*rule.Pass, *model.Link) {
	return func(p *rule.Pass, link *model.Link) {
		if link.Target.Category != schema.TranslationNamespace {
			hook(p, link)
			return
		}
		for meant := range translated(p, link) {
			hook(p, meant)
		}
	}
}
