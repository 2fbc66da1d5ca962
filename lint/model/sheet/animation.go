package sheet

import (
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

const (
	// These two counts of frames have special meanings.
	asManyAsFit      = -1
	asManyAsSections = 0

	// unsizedSheet stands in for the side of a sheet whose size is not known.
	unsizedSheet = 1 << 30
	// maxDigits is more than fits in orx's buffer for a frame's name.
	maxDigits = 128
)

// An animationBuilder is the state of building one animation.
type animationBuilder struct {
	*builder
	*Animation
	reader
	parents addedParents

	keys      resolver.Section // the animation's section, once it inherits from the set
	entry     resolver.Value   // the set's key for the animation
	count     int
	extension string // of its files, or "" if it has a sheet
	digits    int
	// unfoundSections is how many sections, at most, are named like its frames and have not been found yet.
	unfoundSections int

	grid         *grid // nil if the frames come from files
	sheetSize    Point
	frameSize    Point
	hasFrameSize bool // whether a key gave frameSize
	isText       bool
	unbounded    bool // whether the sheet's size is not known
	shared       sharedFrame
	hasFailed    bool // whether a problem has said why the frames ended
}

func (b *builder) newAnimationBuilder(animation *Animation) *animationBuilder {
	animation.Section = animation.Name
	animation.stem = animation.Name
	return &animationBuilder{builder: b, Animation: animation, reader: *b.newReader(), count: asManyAsFit}
}

func (b *builder) buildAnimation(animation *Animation) {
	a := b.newAnimationBuilder(animation)
	a.cursor = b.section.Cursor().Snapshot()
	a.entry = b.section.Value(a.Name)
	a.Described = a.Described || a.entry.Exists()
	if a.isEmpty(a.entry) {
		return
	}
	if a.readEntry(a.entry) && a.inherit() && a.measureSheet() {
		a.cutFrames()
	}
	a.withAddedParent = a.parents.sections
	a.Failed = len(a.Frames) == 0
	a.Estimated = a.Estimated || a.uncertain
}

// isEmpty reports whether the set's key for the animation asks for one without frames.
func (a *animationBuilder) isEmpty(entry resolver.Value) bool {
	return entry.Len() == 1 && strings.EqualFold(a.text(entry), "empty")
}

// entryPlace returns the set's key for the animation, or else the text that names it.
func (a *animationBuilder) entryPlace() ast.Place {
	if a.entry.Exists() {
		return a.entry.Place()
	}
	return a.Place
}

// fail reports a problem, unless a value that needs the running game may have caused it.
func (a *animationBuilder) fail(kind ProblemKind, place ast.Place, format string, args ...any) {
	a.hasFailed = true
	if !a.uncertain {
		a.report(kind, a.Name, firstPlace(place, a.entryPlace()), format, args...)
	}
}

// readEntry reads the set's key for the animation: a count, a name, or a name and then a count or an extension.
func (a *animationBuilder) readEntry(entry resolver.Value) bool {
	first := a.text(entry)
	switch entry.Len() {
	case 1:
		if count, ok := wholeNumber(first); ok {
			a.count = count
		} else {
			a.stem = first
		}
	case 2:
		second := a.text(entry.Item(1))
		if count, ok := wholeNumber(second); ok {
			a.count = count
		} else {
			a.extension = "." + second
		}
		if first != "" {
			a.stem = first
		}
	}
	if entry.Len() > 2 || a.stem == "" {
		a.fail(BadEntry, a.entryPlace(), "orx leaves out the animation %s: it takes a number of frames, "+
			"or a name and then a number or a file extension", ast.Quote(a.Name))
		return false
	}
	return true
}

// inherit makes the animation's section inherit from the set.
func (a *animationBuilder) inherit() bool {
	a.digits = min(max(a.integer(a.section.Value("Digits")), 0), maxDigits)
	a.prefix = a.text(a.section.Value("Prefix"))
	a.Section = a.prefix + a.stem
	plain, prefixed := a.open(a.cursor, a.stem), a.open(a.cursor, a.Section)
	a.Described = a.Described || plain.Exists() || prefixed.Exists()
	a.parents.cursor = a.cursor
	ok := a.addParent(a.stem, a.set.Name) && (a.prefix == "" || a.addParent(a.Section, a.stem))
	a.parents.sections = nil // these parents stay
	a.keys = a.cursor.Section(a.Section)
	return ok
}

func (a *animationBuilder) addParent(section, parent string) bool {
	cyclic := a.parents.add(section, parent)
	if cyclic == "" {
		return true
	}
	own := a.section.Cursor().Section(section)
	a.fail(ParentCycle, own.ParentPlace(),
		"to build %s, orx makes [%s] inherit from [%s], which closes a cycle and crashes it; "+
			"a set, its animations and their frames need different names and no parent in common",
		ast.Quote(a.Name), ast.Printable(cyclic), ast.Printable(parent))
	return false
}

// measureSheet finds the area that frames are cut from, and their ordinary size.
func (a *animationBuilder) measureSheet() bool {
	if a.extension != "" {
		return true
	}
	a.frameSize, _ = a.point(a.keys.Value("FrameSize"))
	a.hasFrameSize = a.frameSize != Point{}
	origin, _ := parsePoint(a.translated(a.keys, "TextureOrigin"))
	along, across := a.directions()
	size, given := parsePoint(a.translated(a.keys, "TextureSize"))
	whole := a.picture(a.keys, "", &a.reader)
	if !given {
		size = whole.size
		a.isText = whole.text != ""
		a.unbounded = a.isText || whole.texture.presence == Unsized
	}
	switch {
	case a.unbounded:
		a.Estimated = true
		size = Point{unsizedSheet, unsizedSheet}
	case size == Point{} && a.count != asManyAsSections:
		a.failSheet(whole)
		return false
	case size != Point{} && !a.hasFrameSize && !a.readGrid(size):
		return false
	}
	a.sheetSize = size
	a.grid = newGrid(along, across, origin, size, a.frameSize)
	return true
}

func (a *animationBuilder) failSheet(whole picture) {
	if !whole.exists() {
		a.failPicture(a.keys, whole)
		return
	}
	place := firstPlace(a.keys.Value("TextureSize").Place(), a.keys.Value("TextureOrigin").Place())
	a.fail(OutsideTexture, place, "this leaves nothing of %s, which is %v, so orx leaves out the animation %s",
		ast.Quote(whole.texture.name), whole.texture.size, ast.Quote(a.Name))
}

func (a *animationBuilder) failPicture(graphic resolver.Section, shown picture) {
	if shown.texture.name == "" {
		a.fail(NoTexture, a.entryPlace(),
			"the animation %s has no Texture, in [%s] or in its set, so orx leaves it out",
			ast.Quote(a.Name), ast.Printable(graphic.Name()))
		return
	}
	a.fail(MissingTexture, graphic.Value("Texture").Place(), "orx cannot find %s, so it leaves out the animation %s",
		ast.Quote(shown.texture.name), ast.Quote(a.Name))
}

func (a *animationBuilder) readGrid(sheet Point) bool {
	key := a.keys.Value("FrameGrid")
	cells, given := a.point(key)
	if !given {
		return true
	}
	if cells.X <= 0 || cells.Y <= 0 {
		a.fail(BadGrid, key.Place(), "a FrameGrid needs columns and rows above 0, so orx leaves out the animation")
		return false
	}
	a.frameSize = Point{math.Floor(sheet.X / cells.X), math.Floor(sheet.Y / cells.Y)}
	a.hasFrameSize = true
	return true
}

func (a *animationBuilder) directions() (along, across direction) {
	key := a.keys.Value("Direction")
	if !key.Exists() {
		return right, down
	}
	chosen := [2]direction{right, down}
	known := true
	for i := range chosen {
		if d, ok := parseDirection(a.text(key.Item(i))); ok {
			chosen[i] = d
		} else {
			known = false
		}
	}
	if key.Len() == 2 && chosen[0].vertical != chosen[1].vertical {
		return chosen[0], chosen[1]
	}
	if known || key.Len() != 2 {
		a.report(BadDirection, a.Name, key.Place(),
			"a Direction is one of left and right and one of up and down, so orx reads this sheet as right # down")
	}
	return right, down
}
