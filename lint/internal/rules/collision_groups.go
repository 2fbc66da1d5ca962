package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

// A partGroup is the parts that have the same flags. Games have few groups, however many parts.
type partGroup struct {
	// Part is the first of them, without its values, which belong to the goroutine that read them.
	model.Part
	mayBeDynamic bool
}

type partGroups struct {
	groups []partGroup
	// fixed has the parts that only bodies which are not dynamic list.
	fixed map[string]bool
	// names has each flag's name that CollisionFlagList lacks, in the order of the sections.
	names []string
}

// maxGroups bounds the work for each part.
const maxGroups = 1000

var bodyParts = &rule.Fact[*partGroups]{
	Name:         "body parts",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) *partGroups { return groupParts(p, p.Sections(), &partGroups{}) },
}

// partsWithLevel is bodyParts with the parts that a level adds. Only a level asks for it.
var partsWithLevel = &rule.Fact[*partGroups]{
	Name:    "body parts, with those of a level",
	Needs:   []rule.AnyFact{bodyParts},
	Compute: groupPartsWithLevel,
}

func groupPartsWithLevel(p *rule.Pass) *partGroups {
	if p.Program.Base() == nil {
		return bodyParts.Compute(p) // what this reads tells which levels differ
	}
	return groupParts(p, p.OwnSections(), bodyParts.Of(p))
}

// groupParts adds the parts among some sections to a copy of earlier groups.
func groupParts(p *rule.Pass, sections iter.Seq[*model.Section], earlier *partGroups) *partGroups {
	all := &partGroups{
		groups: slices.Clone(earlier.groups),
		fixed:  map[string]bool{},
		names:  slices.Clone(earlier.names),
	}
	bodies, parts := p.Schema.Named("Body"), p.Schema.Named("BodyPart")
	var found []string
	for s := range sections {
		if s.Reach.Meets(bodies.With(parts)) {
			p.Section(s.Name) // this records that the fact depends on it
		}
		if s.Kinds.Meets(bodies) && isBuilt(p, s) {
			all.addBody(p, s.Name)
		}
		if s.Kinds.Meets(parts) && isBuilt(p, s) {
			found = append(found, s.Name)
		}
	}
	physics := p.Physics()
	index := map[string]int{}
	for _, name := range found {
		part := physics.Part(name)
		part.Self.Value = resolver.Value{}
		part.Mask.Value = resolver.Value{}
		signature := signatureOf(part.Self) + signatureOf(part.Mask)
		if _, known := index[signature]; !known {
			index[signature] = len(all.groups)
			all.groups = append(all.groups, partGroup{Part: part})
			all.addNames(part)
		}
		group := &all.groups[index[signature]]
		group.mayBeDynamic = group.mayBeDynamic || !all.fixed[name]
	}
	return all
}

// signatureOf is equal for flags that mean the same.
func signatureOf(flags model.Flags) string { return fmt.Sprint(flags.Bits, flags.Names, flags.Unknown) }

func (g *partGroups) addBody(p *rule.Pass, body string) {
	dynamic := p.Value(body, "Dynamic")
	isKnown := !dynamic.Exists() || dynamic.IsConstant() && !hasWrongType(p, p.Section(body), "Dynamic")
	isFixed := isKnown && !isTrue(dynamic)
	for part := range p.Value(body, "PartList").Items() {
		wasFixed, known := g.fixed[part.Raw()]
		g.fixed[part.Raw()] = isFixed && (wasFixed || !known)
	}
}

func (g *partGroups) addNames(part model.Part) {
	for _, name := range slices.Concat(part.Self.Names, part.Mask.Names) {
		if len(g.names) <= maxGroups && !slices.Contains(g.names, name) {
			g.names = append(g.names, name)
		}
	}
}
