package rules

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

const flagCategory model.Category = "CollisionFlag"

var noCollision = &rule.Rule{
	Name:      "no-collision",
	Severity:  ast.Warning,
	Summary:   "A body part whose flags keep it from meeting what it should",
	Unanimous: true,
	Needs:     []rule.AnyFact{bodyParts, partsWithLevel, builtinKinds},
	Section:   checkCollisionFlags,
}

func checkCollisionFlags(p *rule.Pass, s *model.Section) {
	if !isBuiltAs(p, s, builtinKinds.Of(p).part) || hasUndeclaredAncestor(p, s) {
		return
	}
	c := collision{Pass: p, section: s, physics: p.Physics(), all: bodyParts.Of(p)}
	if p.Program.Base() != nil {
		c.all = partsWithLevel.Of(p)
	}
	c.part = c.physics.Part(s.Name)
	isWellWritten := c.checkSyntax(c.part.Self, "SelfFlags") && c.checkSyntax(c.part.Mask, "CheckMask")
	if isWellWritten && len(c.all.groups) <= maxGroups {
		c.check()
	}
}

// A collision is the state of checking one part.
type collision struct {
	*rule.Pass
	section *model.Section
	physics model.Physics
	all     *partGroups
	part    model.Part
}

func (c *collision) check() {
	name := c.section.Name
	isSolid := isTrue(c.Value(name, "Solid"))
	self, mask := c.part.Self, c.part.Mask
	hasOthers := slices.ContainsFunc(c.all.groups, func(g partGroup) bool { return !g.Self.Empty() && g.Name != name })
	switch {
	case !hasOthers && (self.Empty() || mask.Empty()): // there is nothing to meet
	case !self.Value.Exists() && self.Empty() && !mask.Empty():
		c.report(headerOf(c.Pass, name), "%s has no SelfFlags, so nothing meets it, whatever its CheckMask says",
			ast.Quote(name))
	case !self.Value.Exists() && self.Empty() && isSolid && !mask.Value.Exists():
		c.report(headerOf(c.Pass, name),
			"%s is solid and has no SelfFlags or CheckMask, so everything passes through it",
			ast.Quote(name))
	case !mask.Value.Exists() && mask.Empty() && !self.Empty() && isSolid && !c.isNamedByMask():
		c.report(headerOf(c.Pass, name), "%s is solid and has no CheckMask, so everything passes through it",
			ast.Quote(name))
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
		d := c.report(item.Place(),
			"%s checks %s, but the CheckMask of %s has none of its SelfFlags, so they never meet",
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
		nearest = c.Names(c.Game.DeclaredIn(string(flagCategory))).Nearest(written, written)
		suggestName(d, written, uncertain(nearest))
	}
	if len(c.all.groups) == 1 && nearest.Name == "" { // the other parts are yet to be written
		d.Severity = ast.Hint
	}
}

// isUsedElsewhere reports whether a flag, or one of this part's, is in a file that this program does not load.
func (c *collision) isUsedElsewhere(flag string) bool {
	targets := []model.Target{{Category: flagCategory, Name: flag}}
	for _, own := range c.part.Self.Value.RawItems() {
		targets = append(targets, model.Target{Category: flagCategory, Name: own})
	}
	if c.part.Mask.Numeric {
		targets = []model.Target{model.KeyTarget("", "SelfFlags")}
	}
	return slices.ContainsFunc(targets, c.IsLinkedElsewhere)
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
