package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

const flagSort model.Sort = "CollisionFlag"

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

// groupParts adds the parts among some sections to a copy of earlier groups.
func groupParts(p *rule.Pass, sections iter.Seq[*model.Section], earlier *partGroups) *partGroups {
	all := &partGroups{groups: slices.Clone(earlier.groups), fixed: map[string]bool{}, names: slices.Clone(earlier.names)}
	bodies, parts := p.Schema.Named("Body"), p.Schema.Named("BodyPart")
	var found []string
	for s := range sections {
		if s.Reach.Meets(bodies.With(parts)) {
			p.Section(s.Name)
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
		signature := fmt.Sprint(part.Self.Bits, part.Self.Names, part.Self.Unknown, part.Mask.Bits, part.Mask.Names, part.Mask.Unknown)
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

func (g *partGroups) addBody(p *rule.Pass, body string) {
	dynamic := p.Value(body, "Dynamic")
	isDynamic, _, _ := value.Bool(dynamic.Raw())
	isFixed := !isDynamic && (!dynamic.Exists() || dynamic.IsConstant() && !hasWrongType(p, p.Section(body), "Dynamic"))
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

var noCollision = &rule.Rule{
	Name: "no-collision", Severity: ast.Warning, Summary: "A body part whose flags keep it from meeting what it should",
	Unanimous: true,
	Needs:     []rule.AnyFact{bodyParts, partsWithLevel, builtinKinds},
	Section: func(p *rule.Pass, s *model.Section) {
		kind := builtinKinds.Of(p).part
		if !s.Kinds.Meets(kind) || !builtAs(p, s).Meets(kind) || hasUndeclaredAncestor(p, s) {
			return
		}
		c := collision{Pass: p, section: s, physics: p.Physics(), all: bodyParts.Of(p)}
		if p.Program.Base() != nil {
			c.all = partsWithLevel.Of(p)
		}
		c.part = c.physics.Part(s.Name)
		if c.checkSyntax(c.part.Self, "SelfFlags") && c.checkSyntax(c.part.Mask, "CheckMask") && len(c.all.groups) <= maxGroups {
			c.check()
		}
	},
}

// partsWithLevel is bodyParts with the parts that a level adds. Only a level asks for it.
var partsWithLevel = &rule.Fact[*partGroups]{
	Name:  "body parts, with those of a level",
	Needs: []rule.AnyFact{bodyParts},
	Compute: func(p *rule.Pass) *partGroups {
		if p.Program.Base() == nil {
			return bodyParts.Compute(p) // what this reads tells which levels differ
		}
		return groupParts(p, p.OwnSections(), bodyParts.Of(p))
	},
}

// A collision is the state of checking one part.
type collision struct {
	*rule.Pass
	section *model.Section
	physics model.Physics
	all     *partGroups
	part    model.Part
}

// checkSyntax reports whether orx reads a key of flags as it was meant.
func (c *collision) checkSyntax(flags model.Flags, key string) bool {
	v := flags.Value
	number, rest, _ := value.Int(v.Raw())
	switch {
	case flags.Numeric && (v.Len() > 1 || rest != "" && !v.IsRange()):
		c.Reportf(v.Item(0).Place(), "%s starts with a number, so orx reads only %d; write one mask, or only names", key, number)
		return false
	case flags.Numeric && uint16(number) == 0 && number != 0:
		c.Reportf(v.Place(), "flags have %d bits, so orx reads %s as 0", model.MaxCollisionFlags, ast.Quote(v.Raw()))
		return false
	case flags.Numeric && number > 0xFFFF && number&(number+1) != 0:
		c.Reportf(v.Place(), "flags have %d bits, so orx reads %s as %#x", model.MaxCollisionFlags, ast.Quote(v.Raw()), uint16(number))
		return false
	case flags.Numeric:
		return true
	}
	room := model.MaxCollisionFlags - len(c.physics.Listed())
	for item := range v.Items() {
		name := item.Raw()
		_, rest, isNumber := value.Int(name)
		switch {
		case item.IsCommand():
		case name == "0" && v.Len() == 1:
			d := c.Reportf(item.Place(), "orx takes 0 for the name of a flag, and gives it a bit; leave %s empty", key)
			d.Severity = ast.Hint
			return false
		case isNumber && rest == "":
			c.Reportf(item.Place(), "orx takes %s for the name of a flag here; write one mask, or only names", ast.Quote(name))
			return false
		case strings.ContainsAny(name, ",|") || len(strings.Fields(name)) > 1 && c.Has(strings.Fields(name)[0], model.Mentioned):
			d := c.Reportf(item.Place(), "orx takes %s for the name of one flag", ast.Quote(name))
			suggestList(d, name, strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(",| \t", r) }), " # "))
			return false
		case room > 0 && room < model.MaxCollisionFlags && len(c.physics.Flag(name).Names) > 0 && len(c.all.names) <= room:
			d := c.Reportf(item.Place(), "CollisionFlagList lacks %s, so its bit depends on the order in which objects are made",
				ast.Quote(name))
			d.Severity = ast.Hint
		case slices.Index(c.all.names, strings.ToLower(name)) == room:
			c.Reportf(item.Place(), "with %s the game has more than %d collision flags, so orx gives the last that it meets no bit",
				ast.Quote(name), model.MaxCollisionFlags)
		}
	}
	return true
}

func (c *collision) check() {
	name := c.section.Name
	isSolid, _, _ := value.Bool(c.Value(name, "Solid").Raw())
	self, mask := c.part.Self, c.part.Mask
	hasOthers := slices.ContainsFunc(c.all.groups, func(g partGroup) bool { return !g.Self.Empty() && g.Name != name })
	switch {
	case !hasOthers && (self.Empty() || mask.Empty()): // there is nothing to meet
	case !self.Value.Exists() && self.Empty() && !mask.Empty():
		c.report(headerOf(c.Pass, name), "%s has no SelfFlags, so nothing meets it, whatever its CheckMask says", ast.Quote(name))
	case !self.Value.Exists() && self.Empty() && isSolid && !mask.Value.Exists():
		c.report(headerOf(c.Pass, name), "%s is solid and has no SelfFlags or CheckMask, so everything passes through it",
			ast.Quote(name))
	case !mask.Value.Exists() && mask.Empty() && !self.Empty() && isSolid && !c.isNamedByMask():
		c.report(headerOf(c.Pass, name), "%s is solid and has no CheckMask, so everything passes through it", ast.Quote(name))
	case self.Empty() || mask.Empty() || mask.Unknown:
	case mask.Numeric:
		c.checkFlag(mask, mask.Value)
		c.checkDynamic()
	default:
		for item := range mask.Value.Items() {
			if item.Raw() != "" {
				c.checkFlag(c.physics.Flag(item.Raw()), item)
			}
		}
		c.checkDynamic()
	}
}

// isNamedByMask reports whether another part names one of this one's flags, and so has the finding.
func (c *collision) isNamedByMask() bool {
	return slices.ContainsFunc(c.all.groups, func(g partGroup) bool {
		return !g.Mask.Numeric && !g.Self.Empty() && c.physics.MayShare(g.Mask, c.part.Self)
	})
}

// checkFlag looks for a part that has a flag of the mask, and has one of this part's in its own.
func (c *collision) checkFlag(flag model.Flags, item resolver.Value) {
	var oneSided *partGroup
	for i := range c.all.groups {
		other := &c.all.groups[i]
		if !c.physics.MayShare(flag, other.Self) {
			continue
		}
		if c.physics.MayShare(c.part.Self, other.Mask) {
			return
		}
		if oneSided == nil {
			oneSided = other
		}
	}
	// A part that is told to meet everything is not wrong if nothing wants to meet it.
	written := item.Raw()
	if flag.Numeric && flag.Bits == 0xFFFF && oneSided == nil || c.isUsedElsewhere(written) {
		return
	}
	if oneSided != nil {
		d := c.report(item.Place(), "%s checks %s, but the CheckMask of %s has none of its SelfFlags, so they never meet",
			ast.Quote(c.part.Name), ast.Quote(written), ast.Quote(oneSided.Name))
		addNote(d, c.Value(oneSided.Name, "CheckMask").Place(), "that mask is here")
		return
	}
	// The code may cast rays that have the flag.
	castsRays := c.Code.Calls("orxObject_Raycast") || c.Code.Calls("orxBody_Raycast") || c.Code.Calls("orxBody_BoxPick")
	if c.Code.Mentions(written) || flag.Numeric && castsRays {
		return
	}
	d := c.report(item.Place(), "no part has %s in its SelfFlags, so this meets nothing", ast.Quote(written))
	var nearest model.Match
	if !flag.Numeric {
		nearest = c.Names(c.Game.DeclaredIn(string(flagSort))).Nearest(written, written)
		suggestName(d, written, uncertain(nearest))
	}
	if len(c.all.groups) == 1 && nearest.Name == "" { // the other parts are yet to be written
		d.Severity = ast.Hint
	}
}

// isUsedElsewhere reports whether a flag, or one of this part's, is in a file that this program does not load.
func (c *collision) isUsedElsewhere(flag string) bool {
	targets := []model.Target{{Sort: flagSort, Name: flag}}
	for _, own := range c.part.Self.Value.RawItems() {
		targets = append(targets, model.Target{Sort: flagSort, Name: own})
	}
	if c.part.Mask.Numeric {
		targets = []model.Target{model.KeyTarget("", "SelfFlags")}
	}
	for _, target := range targets {
		for _, link := range c.LinksTo(target) {
			if link.Role != model.InCode && link.Sure && !c.Loads(link.File()) {
				return true
			}
		}
	}
	return false
}

// checkDynamic finds a part that would meet others, but for neither body being dynamic.
func (c *collision) checkDynamic() {
	if !c.all.fixed[c.part.Name] || c.Code.Calls("orxBody_SetDynamic") || c.Has("Dynamic", model.Written) {
		return
	}
	var partner string
	for _, other := range c.all.groups {
		if !c.physics.MayTouch(c.part, other.Part) {
			continue
		}
		if other.mayBeDynamic {
			return
		}
		// Of two such parts, one has the finding.
		if partner == "" && other.Name > c.part.Name {
			partner = other.Name
		}
	}
	if partner != "" && !c.isUsedElsewhere(c.part.Mask.Value.Raw()) {
		c.report(c.part.Mask.Value.Place(), "%s and %s never meet, since neither is in a body with Dynamic = true",
			ast.Quote(c.part.Name), ast.Quote(partner))
	}
}

// report gives only a hint where the game may set flags while it runs.
func (c *collision) report(at ast.Place, format string, args ...any) *ast.Diagnostic {
	for _, key := range []string{"SelfFlags", "CheckMask"} {
		if hasMisspeltKey(c.Pass, c.section, key) {
			at = ast.Place{}
		}
	}
	d := c.Reportf(at, format, args...)
	setsFlags := c.Code.Calls("orxBody_SetPartSelfFlags") || c.Code.Calls("orxBody_SetPartCheckMask")
	if setsFlags || mayChange(c.Pass, c.part.Name, "SelfFlags") || mayChange(c.Pass, c.part.Name, "CheckMask") {
		d.Severity = ast.Hint
	}
	return d
}
