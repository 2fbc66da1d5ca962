package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A typedSection is a section, read as some kinds.
type typedSection struct {
	section string
	kinds   schema.Kinds
}

// A partBuilder builds a tree of parts, depth first.
type partBuilder struct {
	view *model.View
	// statuses has Recursive for the sections that are being expanded, and Repeated for those that have been.
	statuses  map[typedSection]Status
	partCount int
	runaways  limit.Runaways
}

func (b *partBuilder) add(owner, part *Part) {
	owner.Parts = append(owner.Parts, part)
	b.partCount++
}

// rootKinds returns the kinds of a section, without those that it gives itself, as it does with Graphic = @.
// Those are shown as its parts.
func (b *partBuilder) rootKinds(section string) schema.Kinds {
	s := b.view.Section(section)
	if s == nil {
		return schema.Kinds{}
	}
	kinds := slices.Collect(b.view.Schema.Each(cmp.Or(s.Kinds, s.Reach)))
	given := map[*schema.Kind]schema.Kinds{}
	for _, kind := range kinds {
		given[kind] = b.kindsGivenToItself(s, kind.Self)
	}
	// If two kinds give each other, the one that gives more kinds, or else has more keys, is the owner.
	slices.SortStableFunc(kinds, func(x, y *schema.Kind) int {
		return cmp.Or(given[y].Len()-given[x].Len(), len(y.Keys)-len(x.Keys))
	})
	var roots, covered schema.Kinds
	for _, kind := range kinds {
		if !kind.Self.Meets(covered) {
			roots = roots.With(kind.Self)
			covered = covered.With(given[kind])
		}
	}
	return roots
}

// kindsGivenToItself returns some kinds of a section, and all that it gets from them through keys that name the
// section itself.
func (b *partBuilder) kindsGivenToItself(s *model.Section, kinds schema.Kinds) schema.Kinds {
	for before := (schema.Kinds{}); before != kinds; {
		before = kinds
		for use := range b.view.UsesAs(s, before) {
			if slices.Contains(use.Value.RawItems(), s.Name) {
				kinds = kinds.With(use.Type.Names())
			}
		}
	}
	return kinds
}

// expand fills in a section's part, and adds its own parts.
func (b *partBuilder) expand(part *Part, kinds schema.Kinds, depth int) {
	part.Kinds = b.view.Schema.KindNames(kinds)
	s := b.view.Section(part.Name)
	if s == nil {
		b.markAbsent(part)
		return
	}
	part.Place = b.view.Config(s.Name).Place()
	id := typedSection{s.Name, kinds}
	switch {
	case depth >= maxDepth:
		part.Status = TooDeep
	case b.partCount >= maxParts:
		part.Status = TooMany
	default:
		part.Status = b.statuses[id]
	}
	if part.Status != Found {
		return
	}
	b.statuses[id] = Recursive
	for _, use := range b.usesInOrder(s, kinds) {
		b.addUse(part, use, depth)
	}
	b.addDanglingKeys(part, s, kinds)
	b.addAnimations(part, kinds, depth)
	if depth == 0 {
		b.addContacts(part)
	}
	b.statuses[id] = Repeated
	if len(part.Parts) == 0 { // Showing it again is no longer than pointing at this one.
		delete(b.statuses, id)
	}
}

// addContacts lists what an object collides with.
func (b *partBuilder) addContacts(object *Part) {
	if b.view.Value(object.Name, "Body").Raw() == "" {
		return
	}
	contacts := b.view.Contacts(object.Name)
	if len(contacts) == 0 {
		object.Details = append(object.Details, "collides with nothing")
	}
	for _, contact := range contacts {
		how := "passes through"
		if contact.Blocks {
			how = "solid"
		}
		b.add(object, &Part{
			Key:      "collides with",
			Name:     contact.Object,
			Category: model.SectionCategory,
			Place:    b.view.Config(contact.Object).Place(),
			Details:  []string{how},
		})
	}
}

// markAbsent says what becomes of a section that the program does not have.
func (b *partBuilder) markAbsent(part *Part) {
	if !b.view.MayExist(part.Name) {
		part.Status = Missing
		return
	}
	part.Status = AtRunTime
	definitions := b.view.Game.Definitions(model.SectionTarget(part.Name))
	if len(definitions) == 0 {
		part.Details = []string{"not in the config"}
		return
	}
	part.Place = definitions[0].Place
	if definitions[0].Effect == model.Declares {
		part.Details = []string{"in a file that is not loaded here"}
	} else {
		part.Details = []string{"made while the game runs"}
	}
}

// usesInOrder returns the keys that may name something, in the order of the schema. Keys that the schema does not
// list, such as the times of a track, stay in the order in which they are written.
func (b *partBuilder) usesInOrder(s *model.Section, kinds schema.Kinds) (uses []model.Use) {
	for use := range b.view.UsesAs(s, kinds) {
		if use.Type.Links() {
			uses = append(uses, *use)
		}
	}
	position := func(use model.Use) int {
		keys := use.Type.Key.Kind.Keys
		if i := slices.Index(keys, use.Type.Key); i >= 0 {
			return i
		}
		return len(keys)
	}
	slices.SortStableFunc(uses, func(x, y model.Use) int { return position(x) - position(y) })
	return uses
}

// addUse adds the parts that one key names.
func (b *partBuilder) addUse(owner *Part, use model.Use, depth int) {
	first := len(owner.Parts)
	var links []model.Link
	b.view.VisitUse(&use, model.Visitor{Link: func(link *model.Link) { links = append(links, *link) }})
	for i := range links {
		if part := b.partOf(&links[i], depth); part != nil {
			b.add(owner, part)
		}
	}
	if use.Type.Has(schema.Section, schema.Asset) {
		for i, text := range slices.Collect(script.Items(use.Value)) {
			if ast.IsCommand(text.Value) {
				b.addComputed(owner, use, i, depth)
			} else if isBuiltIn(text.Value, use.Type) {
				b.add(owner, &Part{Key: use.Key, Name: text.Value, NamedAt: text.Place, Details: []string{"built in"}})
			}
		}
	}
	if count := use.Value.Len(); count > 1 && !use.Type.List {
		for _, part := range owner.Parts[first:] {
			part.Details = append(part.Details, fmt.Sprintf("one of %d at random", count))
		}
	}
}

// partOf returns the part that a link stands for, or nil if the engine builds nothing from it.
func (b *partBuilder) partOf(link *model.Link, depth int) *Part {
	if !link.Certain || link.Role == model.InKey {
		return nil
	}
	part := &Part{Key: link.Key, Name: link.Target.Name, Category: link.Target.Category, NamedAt: link.Place}
	if link.Call != nil {
		part.Command = link.Call.Name.Value
	}
	switch link.Target.Category {
	case model.SectionCategory:
		if !b.buildsSection(link) {
			return nil
		}
		b.expand(part, link.Kinds, depth+1)
		if part.Status == Missing && link.Call == nil && !link.Required {
			part.Status = Found
			part.Details = []string{"no section, and it needs none"}
		}
	case model.FileCategory:
		b.locate(part, link)
	case schema.TranslationNamespace:
		if link.Effect == model.Declares {
			return nil
		}
		if b.view.IsMissing(link) {
			part.Status = Missing
		}
		for _, definition := range b.view.Game.Definitions(link.Target) {
			part.Place = cmp.Or(part.Place, definition.Place)
		}
	default:
		return nil
	}
	if part.Status == Missing && link.Type != nil && b.view.MayBeCustomKey(link.Section, link.Key, link.Type) {
		part.Status = AtRunTime
		part.Details = []string{"not found, but the game's code may read this key itself"}
	}
	return part
}

// buildsSection reports whether the engine builds anything from the section that a link names.
func (b *partBuilder) buildsSection(link *model.Link) bool {
	// A command that only looks for what was built, or removes it, builds nothing.
	isBuildingCommand := link.Effect == model.Names && link.Required
	if link.Kinds.Empty() || link.Call != nil && !isBuildingCommand {
		return false
	}
	if b.view.Section(link.Target.Name) != nil {
		return true
	}
	// A command makes the section Heir@Parent on the spot. The link to its parent comes next, and is shown instead.
	return !model.IsNone(link.Target.Name) && link.Effect != schema.Makes
}

// locate fills in a file's part.
func (b *partBuilder) locate(part *Part, link *model.Link) {
	asset := b.view.FindAsset(link.Group, part.Name)
	if asset.Path != "" {
		part.File = b.view.Project.Display(asset.Path)
	}
	switch {
	case b.view.IsMissing(link):
		part.Status = Missing
	case asset.Path == "":
		part.Status = AtRunTime
	}
	if asset.State == model.AssetElsewhere {
		part.Details = append(part.Details, "in a folder that the game does not search")
	}
	if asset.Path == "" {
		return
	}
	if header := b.view.HeaderOf(asset); header.Width > 0 {
		part.Details = append(part.Details, fmt.Sprintf("%d x %d", header.Width, header.Height))
	}
}

// addComputed adds what a % item names when it is computed now, or else one part that stands for the item.
func (b *partBuilder) addComputed(owner *Part, use model.Use, index, depth int) {
	var links []model.Link
	if !b.runaways.TooMany() {
		collect := model.Visitor{Link: func(link *model.Link) { links = append(links, *link) }}
		b.runaways.Count(b.view.VisitComputed(&use, index, collect))
	}
	count := len(owner.Parts)
	for i := range links {
		// The running game may compute another name, so one that is missing now is no mistake.
		if b.view.IsMissing(&links[i]) {
			continue
		}
		if part := b.partOf(&links[i], depth); part != nil {
			part.Details = append(part.Details, "computed")
			b.add(owner, part)
		}
	}
	if len(owner.Parts) == count {
		item := use.Value.Item(index)
		b.add(owner, &Part{
			Key:     use.Key,
			Name:    item.Raw(),
			NamedAt: item.Place(),
			Status:  AtRunTime,
			Details: []string{"computed by the running game"},
		})
	}
}

// isBuiltIn reports whether a text that stands in place of a name is a word of the engine, such as pixel.
func isBuiltIn(text string, t *schema.KeyType) bool {
	as, fits := model.Classify(text, &t.Type)
	return as != nil && fits && slices.Contains([]schema.Form{schema.Word, schema.Exact, schema.Prefix}, as.Form)
}

// addDanglingKeys adds the keys that would name a part, if their references led anywhere.
func (b *partBuilder) addDanglingKeys(owner *Part, s *model.Section, kinds schema.Kinds) {
	for _, key := range s.ReferenceKeys {
		namesPart := b.view.TypeOf(key, kinds).Has(schema.Section, schema.Asset)
		if !namesPart || b.view.Value(s.Name, key).Exists() {
			continue
		}
		steps := b.view.Explain(s.Name, key).Steps
		i := slices.IndexFunc(steps, func(step resolver.Step) bool { return len(step.Parts) > 0 })
		written := steps[i].Parts[0]
		part := &Part{Key: key, Name: strings.Join(written.Items, " # "), NamedAt: written.Place}
		part.Status = Missing
		part.Details = []string{"the reference has no value"}
		if s.OnlyInherited() && b.view.Has(steps[len(steps)-1].Key, model.Assigned) {
			part.Status = Found
			part.Details = []string{"left to its heirs"}
		}
		b.add(owner, part)
	}
}
