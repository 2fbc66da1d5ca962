package sheet

import (
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

const (
	// asManyAsFit and asManyAsSections are the counts of frames that are no number of frames.
	asManyAsFit      = -1
	asManyAsSections = 0

	// unsizedSheet stands in for the side of a sheet whose size is not known.
	unsizedSheet = 1 << 30
	// maxDigits is more than fits in orx's buffer for a frame's name.
	maxDigits = 128
)

// A animationBuilder is the state of building one animation.
type animationBuilder struct {
	*builder
	*Animation
	reader
	parents addedParents

	keys      resolver.Section // the animation's section, once it inherits from the set
	entry     ast.Place        // the set's key for the animation, or else the text that names it
	count     int
	extension string // of its files, or "" if it has a sheet
	digits    int

	grid         *grid
	sheetSize    Point
	frameSize    Point
	hasFrameSize bool // whether a key gave frameSize
	isText       bool
	unbounded    bool // whether the sheet's size is not known
	shared       sharedFrame
	hasFailed    bool // whether a problem has said why the frames ended
}

func (b *builder) buildAnimation(animation *Animation) {
	r := &animationBuilder{builder: b, Animation: animation, entry: animation.Place, count: asManyAsFit}
	r.cursor = b.section.Cursor().Snapshot()
	r.Section = r.Name
	r.stem = r.Name
	entry := b.section.Value(r.Name)
	if entry.Exists() {
		r.Described = true
		r.entry = entry.Place()
	}
	if entry.Len() == 1 && strings.EqualFold(r.text(entry), "empty") {
		return
	}
	if r.readEntry(entry) && r.inherit() && r.measureSheet() {
		r.cutFrames()
	}
	b.set.Indirect = b.set.Indirect || r.indirect
	animation.withAddedParent = r.parents.sections
	r.Failed = len(r.Frames) == 0
	r.Estimated = r.Estimated || r.uncertain
}

// fail reports a problem, unless a value that needs the running game may have caused it.
func (r *animationBuilder) fail(kind ProblemKind, place ast.Place, format string, args ...any) {
	r.hasFailed = true
	if !r.uncertain {
		r.report(kind, r.Name, firstPlace(place, r.entry), format, args...)
	}
}

// readEntry reads the set's key for the animation: a count, a name, or a name and then a count or an extension.
func (r *animationBuilder) readEntry(entry resolver.Value) bool {
	first := r.text(entry)
	switch entry.Len() {
	case 1:
		if count, ok := wholeNumber(first); ok {
			r.count = count
		} else {
			r.stem = first
		}
	case 2:
		second := r.text(entry.Item(1))
		if count, ok := wholeNumber(second); ok {
			r.count = count
		} else {
			r.extension = "." + second
		}
		if first != "" {
			r.stem = first
		}
	}
	if entry.Len() > 2 || r.stem == "" {
		r.fail(BadEntry, r.entry, "orx leaves out the animation %s: it takes a number of frames, "+
			"or a name and then a number or a file extension", ast.Quote(r.Name))
		return false
	}
	return true
}

// inherit makes the animation's section inherit from the set.
func (r *animationBuilder) inherit() bool {
	r.digits = min(max(r.integer(r.section.Value("Digits")), 0), maxDigits)
	r.prefix = r.text(r.section.Value("Prefix"))
	r.Section = r.prefix + r.stem
	r.Described = r.Described || r.cursor.Section(r.stem).Exists() || r.cursor.Section(r.Section).Exists()
	r.set.Sections = append(r.set.Sections, r.stem, r.Section)
	r.parents.cursor = r.cursor
	ok := r.addParent(r.stem, r.set.Name) && (r.prefix == "" || r.addParent(r.Section, r.stem))
	r.parents.sections = nil // these parents stay
	r.keys = r.cursor.Section(r.Section)
	return ok
}

func (r *animationBuilder) addParent(section, parent string) bool {
	cyclic := r.parents.add(section, parent)
	if cyclic == "" {
		return true
	}
	own := r.section.Cursor().Section(section)
	r.fail(ParentCycle, own.ParentPlace(),
		"to build %s, orx makes [%s] inherit from [%s], which closes a cycle and crashes it; "+
			"a set, its animations and their frames need different names and no parent in common",
		ast.Quote(r.Name), ast.Printable(cyclic), ast.Printable(parent))
	return false
}

// measureSheet finds the area that frames are cut from, and their ordinary size.
func (r *animationBuilder) measureSheet() bool {
	if r.extension != "" {
		return true
	}
	r.frameSize, _ = r.point(r.keys.Value("FrameSize"))
	r.hasFrameSize = r.frameSize != Point{}
	origin, _ := parsePoint(r.translated(r.keys, "TextureOrigin"))
	along, across := r.directions()
	size, given := parsePoint(r.translated(r.keys, "TextureSize"))
	whole := r.picture(r.keys, "", &r.reader)
	if !given {
		size = whole.size
		r.isText = whole.text != ""
		r.unbounded = r.isText || whole.presence == Unsized
	}
	switch {
	case r.unbounded:
		r.Estimated = true
		size = Point{unsizedSheet, unsizedSheet}
	case size == Point{} && r.count != asManyAsSections:
		r.failSheet(whole)
		return false
	case size != Point{} && !r.hasFrameSize && !r.readGrid(size):
		return false
	}
	r.sheetSize = size
	r.grid = newGrid(along, across, origin, size, r.frameSize)
	return true
}

func (r *animationBuilder) failSheet(whole picture) {
	if !whole.exists() {
		r.failPicture(r.keys, whole)
		return
	}
	r.fail(OutsideTexture, firstPlace(r.keys.Value("TextureSize").Place(), r.keys.Value("TextureOrigin").Place()),
		"this leaves nothing of %s, which is %v, so orx leaves out the animation %s",
		ast.Quote(whole.texture), whole.textureSize, ast.Quote(r.Name))
}

func (r *animationBuilder) failPicture(graphic resolver.Section, shown picture) {
	if shown.texture == "" {
		r.fail(NoTexture, r.entry, "the animation %s has no Texture, in [%s] or in its set, so orx leaves it out",
			ast.Quote(r.Name), ast.Printable(graphic.Name()))
		return
	}
	r.fail(MissingTexture, graphic.Value("Texture").Place(), "orx cannot find %s, so it leaves out the animation %s",
		ast.Quote(shown.texture), ast.Quote(r.Name))
}

func (r *animationBuilder) readGrid(sheet Point) bool {
	key := r.keys.Value("FrameGrid")
	cells, given := r.point(key)
	if !given {
		return true
	}
	if cells.X <= 0 || cells.Y <= 0 {
		r.fail(BadGrid, key.Place(), "a FrameGrid needs columns and rows above 0, so orx leaves out the animation")
		return false
	}
	r.frameSize = Point{math.Floor(sheet.X / cells.X), math.Floor(sheet.Y / cells.Y)}
	r.hasFrameSize = true
	return true
}

func (r *animationBuilder) directions() (along, across direction) {
	key := r.keys.Value("Direction")
	if !key.Exists() {
		return right, down
	}
	chosen := [2]direction{right, down}
	known := true
	for i := range chosen {
		if d, ok := parseDirection(r.text(key.Item(i))); ok {
			chosen[i] = d
		} else {
			known = false
		}
	}
	if key.Len() == 2 && chosen[0].vertical != chosen[1].vertical {
		return chosen[0], chosen[1]
	}
	if known || key.Len() != 2 {
		r.report(BadDirection, r.Name, key.Place(),
			"a Direction is one of left and right and one of up and down, so orx reads this sheet as right # down")
	}
	return right, down
}
