package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

const groupCategory model.Category = "Group"

// defaultGroup is the one that a camera draws unless it lists others.
const defaultGroup = "default"

var drawnGroups = &rule.Fact[*model.NameList]{
	Name:         "drawn groups",
	SameInLevels: true,
	Compute:      listDrawnGroups,
}

func listDrawnGroups(p *rule.Pass) *model.NameList {
	listed := p.Names(p.Game.DeclaredIn(string(groupCategory))).Sorted()
	return model.NewNameList(slices.Concat([]string{defaultGroup}, listed))
}

var undrawnGroup = &rule.Rule{
	Name:     "undrawn-group",
	Severity: ast.Warning,
	Summary:  "A group or a depth that no camera draws",
	Needs:    []rule.AnyFact{drawnGroups, cameras, builtinKinds},
	Section:  checkVisibility,
	Link:     checkGroupIsDrawn,
}

func checkGroupIsDrawn(p *rule.Pass, link *model.Link) {
	if link.Target.Category != groupCategory || link.Role != model.InValue || link.Effect == model.Declares {
		return
	}
	name := link.Target.Name
	drawn := drawnGroups.Of(p)
	// A camera may also list the group in a file that nothing is seen to load.
	if drawn.Has(name) || p.Code.Mentions(name) || p.Has(name, p.Game.DeclaredIn(string(groupCategory))) {
		return
	}
	const message = "no camera draws the group %s, so its objects are invisible"
	// A group that no camera lists is how games hide objects, so only a near miss is a warning.
	nearest := drawn.Nearest(name, name)
	if !isOneEditAway(name, nearest) {
		if len(cameras.Of(p)) > 0 && !model.IsNone(name) && p.Value(link.Section, "Graphic").Exists() {
			hintf(p, link.Place, message, ast.Quote(name))
		}
		return
	}
	d := p.Reportf(link.Place, message, ast.Quote(name))
	suggestName(d, name, uncertain(nearest)) // the camera may be the one that is wrong
	for _, other := range p.LinksTo(model.Target{Category: groupCategory, Name: nearest.Name}) {
		if other.Effect == model.Declares {
			addNote(d, other.Place, "a camera lists "+ast.Quote(nearest.Name)+" here")
			break
		}
	}
}

// A camera is what a camera's section says that it draws.
type camera struct {
	drawsDefault bool
	// near and far are depths in the world, if hasDepths.
	near, far float64
	hasDepths bool
}

var cameras = &rule.Fact[[]camera]{
	Name:         "cameras",
	SameInLevels: true,
	Compute:      listCameras,
}

func listCameras(p *rule.Pass) (all []camera) {
	kind := p.Schema.Named("Camera")
	if !p.Has("FrustumWidth", model.Assigned) {
		return nil
	}
	for s := range p.Sections() {
		if s.Kinds.Meets(kind) && isBuilt(p, p.Section(s.Name)) {
			all = append(all, readCamera(p, s.Name))
		}
	}
	return all
}

func readCamera(p *rule.Pass, name string) (c camera) {
	groups := p.Value(name, "GroupList")
	c.drawsDefault = !groups.Exists() || groups.IsCommand() || slices.Contains(groups.RawItems(), defaultGroup)
	depth, hasDepth := depthOf(p.Value(name, "Position"))
	near, _, hasNear := boundsOf(p.Value(name, "FrustumNear"))
	_, far, hasFar := boundsOf(p.Value(name, "FrustumFar"))
	c.near = depth + max(near, 0)
	c.far = depth + far
	c.hasDepths = hasDepth && hasNear && hasFar && far > near && !p.Value(name, "ParentCamera").Exists()
	return c
}

// depthOf returns the z of a Position, if it is always the same.
func depthOf(position resolver.Value) (z float64, known bool) {
	if !position.Exists() {
		return 0, true
	}
	if vector, rest, ok := value.ReadVector(position.Raw()); ok {
		return vector.Z, rest == "" && position.Len() == 1
	}
	z, rest, ok := value.Float(position.Raw())
	return z, ok && rest == "" && position.Len() == 1
}

func checkVisibility(p *rule.Pass, s *model.Section) {
	kinds := builtinKinds.Of(p)
	if s.Kinds.Meets(kinds.camera) {
		checkGroupList(p, s.Name)
	}
	if s.Kinds.Meets(kinds.viewport) {
		checkOnScreen(p, s.Name)
	}
	// An object that another makes takes its group and its place from that one.
	if !s.Kinds.Meets(kinds.object) || !s.NamedBy.Empty() || s.HasHeirs {
		return
	}
	if p.Code.Files == 0 {
		checkHasParent(p, s)
	}
	all := cameras.Of(p)
	if len(all) == 0 {
		return
	}
	graphic := p.Value(s.Name, "Graphic")
	if graphic.Raw() == "" || p.Code.Mentions(s.Name) && s.Named.Empty() {
		return
	}
	checkDefaultGroup(p, s, graphic, all)
	checkDepth(p, s, graphic, all)
}

// checkDefaultGroup finds an object without a Group, in a game whose cameras all list their groups.
func checkDefaultGroup(p *rule.Pass, s *model.Section, graphic resolver.Value, all []camera) {
	if slices.ContainsFunc(all, func(c camera) bool { return c.drawsDefault }) {
		return
	}
	mayGetGroup := p.Has("Object.SetGroup", model.Mentioned) || p.Code.Files > 0
	if !mayGetGroup && !p.Value(s.Name, "Group").Exists() {
		hintf(p, graphic.Place(), "%s has no Group, and no camera has default in its GroupList, so it is invisible",
			ast.Quote(s.Name))
	}
}

// checkDepth finds an object that is outside the frustum of every camera, or on its near plane.
func checkDepth(p *rule.Pass, s *model.Section, graphic resolver.Value, all []camera) {
	position := p.Value(s.Name, "Position")
	z, known := depthOf(position)
	if !known {
		return
	}
	hasParallax := p.Value(s.Name, "AutoScroll").Exists() || p.Value(s.Name, "DepthScale").Exists()
	isOnNearPlane := len(all) == 1 && all[0].hasDepths && z == all[0].near && position.Exists()
	if hasParallax && isOnNearPlane {
		p.Reportf(position.Place(), "%s is on the camera's near plane, where AutoScroll and DepthScale are undefined",
			ast.Quote(s.Name))
	}
	sees := func(c camera) bool { return !c.hasDepths || c.near <= z && z <= c.far }
	isPlacedByCode := !position.Exists() && p.Code.Files > 0
	if isPlacedByCode || slices.ContainsFunc(all, sees) || p.Value(s.Name, "ParentCamera").Exists() {
		return
	}
	at := position.Place()
	if !position.Exists() {
		at = graphic.Place()
	}
	hintf(p, at, "%s is at depth %s, and the camera sees from %s to %s",
		ast.Quote(s.Name), value.FormatFloat(z), value.FormatFloat(all[0].near), value.FormatFloat(all[0].far))
}

// checkHasParent finds a place on the parent of an object that has none.
func checkHasParent(p *rule.Pass, s *model.Section) {
	space, position := p.Value(s.Name, "UseParentSpace"), p.Value(s.Name, "Position")
	text := position.Raw()
	isAnchor := text != "" && text[0] >= 'A' && text[0] != '{' && !strings.Contains(text, "->") // as in "top left"
	var at ast.Place
	if isAnchor {
		at = position.Place()
	} else if slices.Contains([]string{"true", "both", "position", "scale"}, space.Raw()) {
		at = space.Place()
	}
	if at.Source != nil && !p.Value(s.Name, "ParentCamera").Exists() && !p.MayBeNamed(s.Name) {
		hintf(p, at, "%s has no parent and no ParentCamera, so this has no effect", ast.Quote(s.Name))
	}
}

// checkOnScreen finds a viewport that starts beyond the edge of the window.
func checkOnScreen(p *rule.Pass, viewport string) {
	position := p.Value(viewport, "Position")
	corner, isPoint := pointOf(position)
	width, _, _ := boundsOf(p.Value("Display", "ScreenWidth"))
	height, _, _ := boundsOf(p.Value("Display", "ScreenHeight"))
	hasTarget := p.Value(viewport, "TextureList").Exists() || p.Value(viewport, "Texture").Exists()
	isShared := p.Value(viewport, "FrustumWidth").Exists() // the Position may be its camera's
	isOutside := width > 0 && height > 0 && (corner.X >= width || corner.Y >= height)
	if isPoint && isOutside && !hasTarget && !isShared {
		p.Reportf(position.Place(), "%s starts outside a window of %gx%g, so orx draws none of it",
			ast.Quote(viewport), width, height)
	}
}

// checkGroupList finds a group that a camera draws twice, and a key of a group that says neither raw nor sort.
func checkGroupList(p *rule.Pass, camera string) {
	seen := map[string]bool{}
	for item := range p.Value(camera, "GroupList").Items() {
		group := item.Raw()
		if seen[group] && group != "" {
			hintf(p, item.Place(), "%s draws the group %s twice", ast.Quote(camera), ast.Quote(group))
		}
		seen[group] = true
		order := p.Value(camera, group)
		isKnown := slices.Contains([]string{"", "raw", "sort"}, strings.ToLower(order.Raw())) || order.IsCommand()
		if !isKnown && !p.TypeOf(group, p.Section(camera).Kinds).Listed {
			hintf(p, order.Place(), "the key of a group takes raw or sort, so orx sorts %s", ast.Quote(group))
		}
	}
}
