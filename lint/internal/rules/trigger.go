package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// scriptOwners has, for each track and trigger, the objects that list it, in the program below all levels.
var scriptOwners = &rule.Fact[map[string][]string]{
	Name:         "owners of tracks and triggers",
	SameInLevels: true,
	Compute:      listScriptOwners,
}

func listScriptOwners(p *rule.Pass) map[string][]string {
	owners := map[string][]string{}
	objects := p.Schema.Named("Object")
	for s := range p.Sections() {
		if !s.Kinds.Meets(objects) || !s.NamesSections {
			continue
		}
		for _, key := range [...]string{"TriggerList", "TrackList"} {
			for item := range p.Value(s.Name, key).Items() {
				if isBuilt(p, p.Section(s.Name)) {
					owners[item.Raw()] = append(owners[item.Raw()], s.Name)
				}
			}
		}
	}
	return owners
}

// allOwnersFail reports whether a track or a trigger has owners, all of them known, and none passes a test.
// It returns the first owner.
func allOwnersFail(p *rule.Pass, s *model.Section, passes func(object string) bool) (owner string, none bool) {
	if s.HasHeirs {
		return "", false
	}
	owners := scriptOwners.Of(p)[s.Name]
	if len(owners) == 0 || len(owners) > maxHeirs || slices.ContainsFunc(owners, passes) {
		return "", false
	}
	if p.Code.Mentions(s.Name) && !slices.Contains(owners, s.Name) {
		return "", false
	}
	scriptKinds := s.Kinds.Without(p.Schema.Named("Object"))
	for _, link := range p.LinksTo(model.SectionTarget(s.Name)) {
		// Each of these may give the script to another object.
		isAddedByCommand := link.Role == model.InCommand && link.Kinds.Meets(scriptKinds)
		isInCustomKey := link.Role == model.InValue && !link.Certain
		isInOtherFile := link.Role != model.InCode && !p.Loads(link.File())
		if isAddedByCommand || isInCustomKey || isInOtherFile {
			return "", false
		}
	}
	mayLackKeys := func(name string) bool { return hasUndeclaredAncestor(p, p.Section(name)) }
	return owners[0], !slices.ContainsFunc(owners, mayLackKeys)
}

var deadTrigger = &rule.Rule{
	Name:      "dead-trigger",
	Severity:  ast.Warning,
	Summary:   "An event or a refinement that never fires",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds, scriptOwners},
	Block:     checkTriggers,
}

func checkTriggers(p *rule.Pass, b *model.Block) {
	s, kinds := p.Section(b.Section), builtinKinds.Of(p)
	switch {
	case s == nil:
	case s.Reach.Meets(kinds.trigger):
		for k := range keysOf(p, b) {
			if k.Kinds.Meets(kinds.trigger) && k.Removed == nil {
				checkEvent(p, k)
			}
		}
	case s.Kinds.Meets(kinds.object):
		checkUnlistedScript(p, s, b)
	}
}

// checkUnlistedScript finds the events or the times of an object that does not list itself as a trigger or a track.
func checkUnlistedScript(p *rule.Pass, s *model.Section, b *model.Block) {
	kinds := builtinKinds.Of(p)
	for n, t := range p.TypedEntries(b) {
		key := n.Name.Of(b.File.Text)
		var list string
		switch {
		case t.Key == nil && p.TypeOf(key, kinds.trigger).Listed:
			list = "TriggerList"
		case t.Kinds == kinds.track && !t.Listed && !s.HasHeirs && !isLinkedAs(p, s, t.Key.Kind):
			list = "TrackList"
		default:
			continue
		}
		if !startsWithCommand(p, p.Value(s.Name, key)) {
			continue
		}
		gameMayRunIt := namesItselfInCustomKey(p, s) || p.Code.Mentions(key) || p.Has(s.Name, model.Referenced)
		mayHaveList := hasUndeclaredAncestor(p, s) || hasMisspeltKey(p, s, list) || mayChange(p, s.Name, list)
		if !gameMayRunIt && !mayHaveList {
			p.Reportf(b.File.At(n.Name), "orx never runs this, since nothing lists %s in a %s; add %s = @",
				ast.Quote(s.Name), list, list)
			return
		}
	}
}

// namesItselfInCustomKey reports whether a key that the engine does not read has the section's own name.
func namesItselfInCustomKey(p *rule.Pass, s *model.Section) bool {
	for key, v := range p.Config(s.Name).All() {
		if !p.TypeOf(key, s.Kinds).Listed && slices.Contains(v.RawItems(), s.Name) {
			return true
		}
	}
	return false
}

// An event is the key of a trigger, split at its colons and without its stop marks.
type event struct {
	writtenKey
	parts []string
}

func (e event) partAt(index int) ast.Place {
	at := e.at
	for range index {
		at.Start += strings.IndexByte(at.Text(), ':') + 1
	}
	name, _, _ := strings.Cut(at.Text(), ":")
	at.End = at.Start + len(name)
	at.Start = at.End - len(strings.TrimLeft(name, "!"))
	return at
}

// maxRefinements is how many orx gives each of its own events.
var maxRefinements = map[string]int{
	"Create": 0, "Delete": 0, "Enable": 0, "Disable": 0, "Pause": 0, "Unpause": 0,
	"Anim": 2, "Collide": 2, "Separate": 2, "PartCollide": 4, "PartSeparate": 2, "Input": 2,
}

func checkEvent(p *rule.Pass, k writtenKey) {
	e := event{k, strings.Split(strings.ReplaceAll(k.name, "!", ""), ":")}
	most, isEngineEvent := maxRefinements[e.parts[0]]
	written, _, _ := strings.Cut(k.name, ":")
	padded := slices.IndexFunc(e.parts, func(part string) bool { return part != strings.TrimSpace(part) })
	switch {
	case !isEngineEvent && !k.Listed && !startsWithCommand(p, p.Value(k.section.Name, k.name)):
	case strings.Count(k.name, "!") > 1 || strings.Contains(written, "!"):
		p.Reportf(k.at, "a stop mark goes once, after a colon, so orx complains of %s", ast.Quote(k.name))
	case padded >= 0:
		p.Reportf(k.at, "the blanks in %s are part of its names, so it never fires; remove them", ast.Quote(k.name))
	case !isEngineEvent:
		checkOwnEvent(p, e)
	case mayFire(p, e.parts[0]):
	case len(e.parts)-1 > most:
		p.Reportf(e.partAt(most+1), "orx gives %s %s, so this never fires", e.parts[0], countOf(most, "refinement"))
	case strings.HasSuffix(e.parts[0], "Collide") || strings.HasSuffix(e.parts[0], "Separate"):
		checkContact(p, e)
	case e.parts[0] == "Anim":
		checkAnimEvent(p, e)
	}
}

// mayFire reports whether the game fires one of the engine's events itself, with any refinements.
func mayFire(p *rule.Pass, name string) bool {
	return p.Code.Mentions(name) || p.Has(name, model.Mentioned) && p.Has("Object.FireTrigger", model.Mentioned)
}

func checkOwnEvent(p *rule.Pass, e event) {
	name := e.parts[0]
	isKnown := e.Listed || p.MayBeNamed(name) || p.Has(e.name, model.Read) || p.Code.ScrollReads(name)
	if isKnown || intendedKey(p, e.writtenKey).Name != "" {
		return
	}
	d := p.Reportf(e.partAt(0), "neither orx nor the game fires an event %s", ast.Quote(name))
	known := slices.Sorted(maps.Keys(maxRefinements))
	nearest := nearestAmong(known, name)
	if nearest.Name == "" {
		// The blank makes an exact match count, as for OnCreate.
		nearest = nearestAmong(known, strings.TrimPrefix(name, "On")+" ")
	}
	suggestName(d, name, uncertain(nearest))
	isFiredUnseen := p.Code.Files == 0 || !e.kinds.Within(builtinKinds.Of(p).trigger)
	if nearest.Name == "" && isFiredUnseen {
		d.Severity = ast.Hint
	}
}

func checkAnimEvent(p *rule.Pass, e event) {
	hasSet := func(object string) bool {
		return p.Value(object, "AnimationSet").Raw() != "" || mayChange(p, object, "AnimationSet")
	}
	if owner, none := allOwnersFail(p, e.section, hasSet); none {
		p.Reportf(e.at, "%s has no AnimationSet, so this never fires", ast.Quote(owner))
		return
	}
	for i, name := range e.parts[1:] {
		if name == "" || !isDeclared(p, animationCategory, name) { // the latter is another rule's finding
			continue
		}
		hasIt := func(object string) bool { return hasAnimation(p, object, name) }
		if owner, none := allOwnersFail(p, e.section, hasIt); none {
			p.Reportf(e.partAt(i+1), "%s has no animation %s, so this never fires", ast.Quote(owner), ast.Quote(name))
		}
	}
}

func checkContact(p *rule.Pass, e event) {
	if p.Has("Object.SetBody", model.Mentioned) || p.Code.Calls("orxBody_CreateFromConfig") {
		return
	}
	hasBody := func(object string) bool { return p.Value(object, "Body").Raw() != "" || mayChange(p, object, "Body") }
	if owner, none := allOwnersFail(p, e.section, hasBody); none {
		p.Reportf(e.at, "%s has no Body, so this never fires", ast.Quote(owner))
		return
	}
	isPart := strings.HasPrefix(e.parts[0], "Part")
	names := e.parts[1:min(len(e.parts), 2)]
	if isPart {
		names = e.parts[1:min(len(e.parts), 3)]
	}
	for i, name := range names {
		other, at := p.Section(name), e.partAt(i+1)
		switch {
		case other == nil && !p.MayExist(name):
			d := p.Reportf(at, "there is no section %s, so this never fires", ast.Quote(name))
			suggestName(d, name, uncertain(nearestSection(p, name, "")))
			if p.Has(name, p.Game.DeclaredIn(string(flagCategory))) {
				d.Message += "; a refinement is the name of a section, not a flag"
			}
		case other == nil:
		case other.HasHeirs && !p.Code.Builds(name) && !mayBeCreated(p, name):
			d := p.Reportf(at, "%s is only a parent, and orx compares the whole name of each heir, so this never fires",
				ast.Quote(name))
			if p.Code.Files == 0 && !slices.ContainsFunc(slices.Collect(p.Heirs(name)), isNamed) {
				d.Severity = ast.Hint // nothing shows which of them the game creates
			}
		case isPart:
			checkPartContact(p, e, i, name)
		case !hasBody(name) && !hasUndeclaredAncestor(p, other):
			p.Reportf(at, "%s has no Body, so this never fires", ast.Quote(name))
		}
	}
}

func isNamed(s *model.Section) bool { return !s.Named.Empty() }

// mayBeCreated reports whether a value or a command has the name of a section.
func mayBeCreated(p *rule.Pass, name string) bool {
	return slices.ContainsFunc(p.LinksTo(model.SectionTarget(name)), func(link *model.Link) bool {
		return link.Role == model.InValue || link.Role == model.InCommand
	})
}

func checkPartContact(p *rule.Pass, e event, index int, part string) {
	if index > 0 || p.Has("Object.AddBodyPart", model.Mentioned) || p.Code.Calls("orxBody_AddPartFromConfig") {
		return
	}
	hasPart := func(object string) bool {
		for own := range p.Physics().PartsOf(object) {
			if own.Name == part {
				return true
			}
		}
		return false
	}
	if owner, none := allOwnersFail(p, e.section, hasPart); none {
		p.Reportf(e.partAt(1), "%s is no part of %s, so this never fires; the object's own part comes first",
			ast.Quote(part), ast.Quote(owner))
	}
}
