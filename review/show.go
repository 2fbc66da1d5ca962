package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Part is one thing that the engine builds, with all that it builds for that in turn.
type Part struct {
	// Key is the key of its owner that names it, and Command the command in that key that does, if any.
	Key, Command string
	// Name is that of a section, a file, an animation or a translation, as Sort says.
	Name string
	Sort model.Sort
	// Kinds is what the engine reads a section as.
	Kinds []string
	// NamedAt is the text that names it. Place is the header of a section, and File the path of a file as findings have it.
	NamedAt, Place ast.Place
	File           string
	Status         Status
	// Details are short remarks, such as the number of an animation's frames.
	Details []string
	Parts   []*Part
}

// A Status says why a part has no parts, where that is not simply so.
type Status string

// The statuses.
const (
	Found     Status = ""
	Missing   Status = "missing"     // the engine does not find it
	AtRunTime Status = "at run time" // only the running game has it, if at all
	Repeated  Status = "repeated"    // an earlier part is the same
	Recursive Status = "recursive"   // it is a part of itself
	TooDeep   Status = "too deep"    // it lies below MaxDepth
)

// MaxDepth is how far down [Show] goes.
const MaxDepth = 64

// Show returns all that the engine builds from a section.
func Show(v *model.View, section string) *Part {
	b := &partBuilder{view: v, state: map[readAs]Status{}}
	root := &Part{Name: section, Sort: model.SectionSort}
	b.fill(root, b.rootKinds(section), 0)
	return root
}

// HasMissing reports whether the part, or any part of it, is missing.
func (p *Part) HasMissing() bool {
	return p.Status == Missing || slices.ContainsFunc(p.Parts, (*Part).HasMissing)
}

// readAs is a section, read as some kinds.
type readAs struct {
	section string
	kinds   schema.Kinds
}

type partBuilder struct {
	view *model.View
	// state is Recursive for what is being filled, and Repeated for what has been.
	state    map[readAs]Status
	runaways int
}

// rootKinds returns the kinds of a section, less those that it gives itself, as with Graphic = @. These show as its parts.
func (b *partBuilder) rootKinds(section string) schema.Kinds {
	s := b.view.Section(section)
	if s == nil {
		return schema.Kinds{}
	}
	all := cmp.Or(s.Kinds, s.Reach)
	var roots, covered schema.Kinds
	// Where two kinds give each other, the one that names more is the owner.
	kinds := slices.Collect(b.view.Schema.Each(all))
	given := map[*schema.Kind]schema.Kinds{}
	for _, kind := range kinds {
		given[kind] = b.kindsGivenToItself(s, kind.Self)
	}
	slices.SortStableFunc(kinds, func(x, y *schema.Kind) int {
		return cmp.Or(given[y].Len()-given[x].Len(), len(y.Keys)-len(x.Keys))
	})
	for _, kind := range kinds {
		if !kind.Self.Meets(covered) {
			roots = roots.With(kind.Self)
			covered = covered.With(given[kind])
		}
	}
	return roots
}

// kindsGivenToItself returns what a section comes to be read as, starting from some kinds, through keys that name the section itself.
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

func (b *partBuilder) fill(part *Part, kinds schema.Kinds, depth int) {
	part.Kinds = b.view.Schema.KindNames(kinds)
	s := b.view.Section(part.Name)
	if s == nil {
		b.markAbsent(part)
		return
	}
	part.Place = b.view.Config(s.Name).Place()
	at := readAs{s.Name, kinds}
	part.Status = b.state[at]
	if depth == MaxDepth {
		part.Status = TooDeep
	}
	if part.Status != Found {
		return
	}
	b.state[at] = Recursive
	for _, use := range b.usesInOrder(s, kinds) {
		b.addUse(part, use, depth)
	}
	b.addDanglingKeys(part, s, kinds)
	b.addAnimations(part, kinds, depth)
	if depth == 0 {
		b.addContacts(part)
	}
	b.state[at] = Repeated
	if len(part.Parts) == 0 { // there is nothing to spare by not showing it again
		delete(b.state, at)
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
		object.Parts = append(object.Parts, &Part{
			Key:     "collides with",
			Name:    contact.Object,
			Sort:    model.SectionSort,
			Place:   b.view.Config(contact.Object).Place(),
			Details: []string{how},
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

// usesInOrder returns the keys that may name something, in the order of the schema. A track's come by time, as they are written.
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

func (b *partBuilder) addUse(owner *Part, use model.Use, depth int) {
	first := len(owner.Parts)
	var links []model.Link
	b.view.VisitUse(&use, model.Visitor{Link: func(link *model.Link) { links = append(links, *link) }})
	for i := range links {
		if part := b.partOf(&links[i], depth); part != nil {
			owner.Parts = append(owner.Parts, part)
		}
	}
	if use.Type.Has(schema.Section, schema.Asset) {
		for i, text := range slices.Collect(model.ItemTexts(use.Value)) {
			if ast.IsCommand(text.Value) {
				owner.Parts = append(owner.Parts, b.computedParts(use, i, depth)...)
			} else if isBuiltIn(text.Value, use.Type) {
				owner.Parts = append(owner.Parts, &Part{Key: use.Key, Name: text.Value, NamedAt: text.Place, Details: []string{"built in"}})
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
	if !link.Sure || link.Role == model.InKey {
		return nil
	}
	part := &Part{Key: link.Key, Name: link.Target.Name, Sort: link.Target.Sort, NamedAt: link.Place}
	if link.Call != nil {
		part.Command = link.Call.Name.Value
	}
	switch link.Target.Sort {
	case model.SectionSort:
		// A command that only looks for what was built, or removes it, builds nothing.
		isBuilt := link.Call == nil || link.Effect == model.Names && link.Required
		if link.Kinds.Empty() || !isBuilt || model.IsNone(part.Name) && b.view.Section(part.Name) == nil {
			return nil
		}
		if link.Effect == schema.Makes && b.view.Section(part.Name) == nil { // Heir@Parent, whose parent is the next link
			return nil
		}
		b.fill(part, link.Kinds, depth+1)
		if part.Status == Missing && link.Call == nil && !link.Required {
			part.Status = Found
			part.Details = []string{"no section, and it needs none"}
		}
	case model.FileSort:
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
	if part.Status == Missing && link.Type != nil && b.view.MayBeGamesOwn(link.Section, link.Key, link.Type) {
		part.Status = AtRunTime
		part.Details = []string{"not found, but the game's code may read this key itself"}
	}
	return part
}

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

// computedParts returns what a % item names when it is computed now, or else one part that stands for the item.
func (b *partBuilder) computedParts(use model.Use, index, depth int) (parts []*Part) {
	var links []model.Link
	if b.runaways < maxRunaways {
		err := b.view.VisitComputed(&use, index, model.Visitor{Link: func(link *model.Link) { links = append(links, *link) }})
		if errors.Is(err, resolver.ErrLimit) {
			b.runaways++
		}
	}
	for i := range links {
		// The running game may compute another name, so one that is not there now is no mistake.
		if b.view.IsMissing(&links[i]) {
			continue
		}
		if part := b.partOf(&links[i], depth); part != nil {
			part.Details = append(part.Details, "computed")
			parts = append(parts, part)
		}
	}
	if parts != nil {
		return parts
	}
	item := use.Value.Item(index)
	return []*Part{{Key: use.Key, Name: item.Raw(), NamedAt: item.Place(), Status: AtRunTime, Details: []string{"computed by the running game"}}}
}

// maxRunaways bounds the % values that are computed until they reach a limit, since each takes long.
const maxRunaways = 3

// isBuiltIn reports whether a text that stands in place of a name is a word of the engine, such as pixel.
func isBuiltIn(text string, t *schema.KeyType) bool {
	as, fits := model.Classify(text, &t.Type)
	return as != nil && fits && slices.Contains([]schema.Form{schema.Word, schema.Exact, schema.Prefix}, as.Form)
}

// addDanglingKeys adds the keys that would name a part, if their references led anywhere.
func (b *partBuilder) addDanglingKeys(owner *Part, s *model.Section, kinds schema.Kinds) {
	for _, key := range s.Forwards {
		if !b.view.TypeOf(key, kinds).Has(schema.Section, schema.Asset) || b.view.Value(s.Name, key).Exists() {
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
		owner.Parts = append(owner.Parts, part)
	}
}
