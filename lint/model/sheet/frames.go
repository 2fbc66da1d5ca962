package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxTriedFrames is how many frames one set may try, so that no set takes long.
const maxTriedFrames = 4 * MaxFrames

// A sharedFrame is what an animation's frames without a section have in common. Most frames are such.
type sharedFrame struct {
	valid   bool
	frame   Frame
	picture picture
}

// frameName returns the name of a frame's section without the prefix, which is also that of its file.
func (r *animationBuilder) frameName(number int) string {
	return r.paddedName(number, r.digits)
}

func (r *animationBuilder) paddedName(number, width int) string {
	digits := strconv.Itoa(number)
	return r.stem + strings.Repeat("0", max(0, width-len(digits))) + digits + strings.TrimSuffix(r.extension, ".")
}

// frameSection returns the section that the config has for a frame, if it has one.
func (r *animationBuilder) frameSection(name string) (resolver.Section, bool) {
	cursor := r.section.Cursor()
	section := cursor.Section(r.prefix + name)
	r.set.Sections = append(r.set.Sections, section.Name())
	if r.prefix != "" {
		r.set.Sections = append(r.set.Sections, name)
	}
	if r.prefix != "" && !section.Exists() {
		section = cursor.Section(name)
	}
	return section, section.Exists()
}

func (r *animationBuilder) cutFrames() {
	fileNumber := 1
	for number := 1; r.count <= 0 || number <= r.count; number++ {
		name := r.frameName(number)
		_, hasSection := r.frameSection(name)
		r.Described = r.Described || hasSection
		guessing := r.unbounded && r.count < 0 && number > 1
		if !hasSection && (r.count == asManyAsSections || guessing) {
			break
		}
		if r.frames++; r.frames > maxTriedFrames {
			r.Estimated = true
			return
		}
		before := r.progress(fileNumber)
		frame, ok := r.cutFrame(name, hasSection, &fileNumber)
		if !ok {
			break
		}
		r.Frames = append(r.Frames, frame)
		if r.isEndless(hasSection, before == r.progress(fileNumber)) {
			r.Frames = r.Frames[:1]
			r.Estimated = true
			return
		}
	}
	r.checkFrameCount()
}

// progress is how far the frames have got: in the sheet, or among the files.
func (r *animationBuilder) progress(fileNumber int) Point {
	if r.grid != nil {
		return r.grid.at
	}
	return Point{X: float64(fileNumber)}
}

// isEndless reports, as a problem too, whether frames will go on for ever.
func (r *animationBuilder) isEndless(hasSection, stalled bool) bool {
	repeats := r.count < 0 && !hasSection
	switch {
	case len(r.Frames) > MaxFrames:
		r.fail(Endless, r.keys.Value("FrameSize").Place(),
			"%s has more than %d frames, which stops a debug build", ast.Quote(r.Name), MaxFrames)
	case repeats && r.grid == nil && (stalled || r.shared.valid):
		r.fail(Endless, r.entry, "%s takes its frames from numbered files, but each frame inherits the same "+
			"Texture, Text or FrameIndex, so they never run out and orx hangs", ast.Quote(r.Name))
	case repeats && stalled:
		r.fail(Endless, r.keys.Value("FrameSize").Place(),
			"the frames of %s take no room in the sheet, so they never run out and orx hangs; "+
				"give them a size, or the animation a number of frames", ast.Quote(r.Name))
	default:
		return false
	}
	return true
}

// checkFrameCount compares the frames that were made with those that the config asks for.
func (r *animationBuilder) checkFrameCount() {
	made := len(r.Frames)
	switch {
	case r.hasFailed || r.unbounded && r.count < 0:
	case made == 0 && r.count == asManyAsSections:
		r.fail(NoFrames, r.entry, "0 asks for the frames that have sections, and there is no [%s], so orx leaves out %s",
			ast.Printable(r.prefix+r.frameName(1)), ast.Quote(r.Name))
	case made == 0:
		r.fail(NoFrames, r.keys.Value("FrameSize").Place(),
			"no frame of %v fits in a sheet of %v, so orx leaves out the animation", r.frameSize, r.sheetSize)
	case made < r.count:
		r.fail(FewerFrames, r.entry, "%s asks for %d frames, and orx makes %d: no more of %v fit in its sheet of %v",
			ast.Quote(r.Name), r.count, made, r.frameSize, r.sheetSize)
	default:
		r.findMisnumberedFrames()
		for _, number := range []int{made + 1, made + 2} {
			if section, exists := r.frameSection(r.frameName(number)); exists && section.Declared() && !r.isAnimation(section) {
				r.fail(UnusedFrame, section.Place(), "%s has %s, so orx never reads [%s]",
					ast.Quote(r.Name), words.Count(made, "frame"), ast.Printable(section.Name()))
				break
			}
		}
	}
}

// findMisnumberedFrames finds the section of a frame whose number has another width than Digits asks for, or is 0.
func (r *animationBuilder) findMisnumberedFrames() {
	const maxWidth, maxChecked = 3, 9
	for number := range min(len(r.Frames), maxChecked) + 1 {
		for width := 1; width <= maxWidth; width++ {
			// A frame 0 is looked for only in the right width, and the others only in the wrong ones.
			if (width == max(r.digits, 1)) == (number > 0) {
				continue
			}
			if section, exists := r.frameSection(r.paddedName(number, width)); exists && isFrame(section) {
				r.fail(UnusedFrame, section.Place(), "orx never reads [%s]: it counts frames from [%s]",
					ast.Printable(section.Name()), ast.Printable(r.prefix+r.frameName(1)))
			}
		}
	}
}

// isFrame reports whether a section sets a key that a frame has, and an object does not.
func isFrame(section resolver.Section) bool {
	for key := range section.OwnKeys() {
		if slices.Contains([]string{"KeyDuration", "KeyEvent", "FrameIndex", "TextureOrigin", "TextureSize"}, key) {
			return true
		}
	}
	return false
}

// cutFrame makes the next frame, or reports false if there is none.
func (r *animationBuilder) cutFrame(name string, hasSection bool, fileNumber *int) (Frame, bool) {
	graphic := r.cursor.Section(r.prefix + name)
	// orx takes a frame's parents away again at once. Only a frame that has ancestors can tell.
	if hasSection && (graphic.Parent() != "" || r.cursor.Section(name).Parent() != "") {
		r.parents.removeAll()
	}
	if !hasSection && !r.shared.valid && r.grid != nil && r.cursor.DefaultParent() == "" {
		// Such a frame has just the keys of its animation, so it need not be given a parent.
		if !dependsOnReader(r.keys) {
			r.shared = r.readFrame(r.keys, fileNumber)
		}
	}
	reuse := !hasSection && r.shared.valid
	if r.prefix != "" && !reuse {
		if _, separate := r.parents.rootOf(name, r.Section); !separate {
			r.parents.remove(name)
		}
		if !r.addParent(graphic.Name(), name) {
			return Frame{}, false
		}
	}
	var origin, size Point
	if r.grid != nil {
		var fits bool
		origin, size, fits = r.nextCell(graphic)
		if !fits {
			return Frame{}, false
		}
	}
	made := r.shared
	if !reuse {
		if !r.addParent(name, r.Section) {
			return Frame{}, false
		}
		made = r.readFrame(graphic, fileNumber)
		if !hasSection {
			r.shared = made
		}
	}
	if !made.picture.exists() {
		if len(r.Frames) == 0 || r.grid != nil {
			r.failPicture(graphic, made.picture)
		}
		return Frame{}, false
	}
	frame := made.frame
	frame.Section = graphic.Name()
	if r.grid != nil && frame.Text == "" {
		frame.Origin = origin
		// With no sheet and no size, orx sets none, and the frame is the whole of its own texture.
		if size != (Point{}) || r.unbounded {
			frame.Size = size
		}
		r.checkBounds(frame, made.picture, hasSection)
	}
	return frame, true
}

// nextCell finds a frame's part of the sheet. The frame does not inherit from its animation yet.
func (r *animationBuilder) nextCell(graphic resolver.Section) (origin, size Point, fits bool) {
	size, given := parsePoint(r.translated(graphic, "TextureSize"))
	if !given {
		if !r.defaultFrameSize(graphic) {
			return origin, size, false
		}
		size = r.frameSize
	}
	r.grid.makeRoom(size)
	if origin, given := parsePoint(r.translated(graphic, "TextureOrigin")); given {
		r.grid.jump(origin, size)
		return r.grid.take(size), size, true
	}
	if index := graphic.Value("FrameIndex"); index.Exists() && !r.seek(index, size) {
		return origin, size, false
	}
	fits = r.grid.inside(size)
	return r.grid.take(size), size, fits
}

// defaultFrameSize lets a lone frame with no size fill the sheet. It reports false if several frames have none.
func (r *animationBuilder) defaultFrameSize(graphic resolver.Section) bool {
	switch {
	case r.frameSize != Point{}:
	case r.isText && r.count < 0:
		r.fail(Endless, r.entry, "%s shows a text, so its frames never run out and orx hangs; give it a number of frames",
			ast.Quote(r.Name))
		return false
	case r.isText || r.unbounded && r.keys.Value("FrameGrid").Exists():
	case r.count > 1:
		r.fail(NoFrameSize, r.entry, "%s has %d frames and no FrameSize or FrameGrid, so orx gives up at [%s]",
			ast.Quote(r.Name), r.count, ast.Printable(graphic.Name()))
		return false
	case !r.unbounded:
		r.frameSize = r.sheetSize
	}
	return true
}

func (r *animationBuilder) seek(index resolver.Value, size Point) bool {
	cell := r.integer(index)
	switch {
	case r.unbounded:
		return true
	case !r.hasFrameSize:
		r.fail(BadIndex, index.Place(), "FrameIndex needs a FrameSize or a FrameGrid, so orx ends %s before this frame",
			ast.Quote(r.Name))
	case !r.grid.seek(uint32(cell-1), size):
		r.fail(BadIndex, index.Place(), "no frame of %v fits in a row of a sheet of %v, so FrameIndex crashes orx",
			size, r.sheetSize)
	case !r.grid.inside(size):
		r.fail(BadIndex, index.Place(),
			"a sheet of %v has no cell %d of %v, counted from 1, so orx ends %s before this frame",
			r.sheetSize, cell, size, ast.Quote(r.Name))
	default:
		return true
	}
	return false
}

// readFrame reads the keys that a frame may inherit from its animation and its set.
func (r *animationBuilder) readFrame(graphic resolver.Section, fileNumber *int) sharedFrame {
	file := ""
	if r.grid == nil {
		file = r.nextFile(graphic, fileNumber)
	}
	shown := r.picture(graphic, file, &r.reader)
	r.unbounded = r.unbounded || r.grid == nil && shown.presence == Unsized && shown.texture == file
	r.Estimated = r.Estimated || shown.presence == Unsized && r.grid == nil
	frame := shown.frame(graphic.Name())
	duration := graphic.Value("KeyDuration")
	event := graphic.Value("KeyEvent")
	frame.Duration = r.number(duration)
	frame.Event = r.text(event)
	frame.EventValue = r.number(event.Item(1))
	if frame.Duration <= 0 && !event.Exists() && shown.exists() && !r.uncertain {
		r.report(NoDuration, r.Name, firstPlace(duration.Place(), r.entry),
			"frames of %s have no KeyDuration above 0, so orx skips them", ast.Quote(r.Name))
	}
	varies := file != "" && shown.texture == file || dependsOnReader(graphic)
	return sharedFrame{valid: !varies, frame: frame, picture: shown}
}

// dependsOnReader reports whether a value that frames read is @ or a command, and so may differ from frame to frame.
func dependsOnReader(graphic resolver.Section) bool {
	for _, key := range [...]string{"Texture", "Text", "KeyDuration", "KeyEvent"} {
		if v := graphic.Value(key); v.IsCommand() || v.Raw() == graphic.Name() {
			return true
		}
	}
	return false
}

// nextFile returns the file of a frame that has no Texture key, and counts on from it.
func (r *animationBuilder) nextFile(graphic resolver.Section, fileNumber *int) string {
	if index := graphic.Value("FrameIndex"); index.Exists() {
		*fileNumber = r.integer(index)
	} else if graphic.Value("Texture").IsCommand() {
		// orx sets this key so that a command can name the file. The snapshot is thrown away.
		_ = graphic.SetLiteral("FrameIndex", fmt.Sprintf("%0*d", r.digits, *fileNumber))
	}
	*fileNumber++
	return r.prefix + r.frameName(*fileNumber-1)
}

func (r *animationBuilder) checkBounds(frame Frame, shown picture, hasSection bool) {
	beyond := frame.Origin.X >= shown.textureSize.X || frame.Origin.Y >= shown.textureSize.Y
	if shown.presence != Sized || shown.textureSize == (Point{1, 1}) || !beyond || r.uncertain {
		return
	}
	place := r.keys.Value("TextureSize").Place()
	if hasSection {
		place = firstPlace(r.cursor.Section(frame.Section).Value("TextureOrigin").Place(), place)
	}
	r.report(OutsideTexture, r.Name, firstPlace(place, r.entry),
		"[%s] starts at (%g, %g), outside %s, which is %v, so it shows none of the picture",
		ast.Printable(frame.Section), frame.Origin.X, frame.Origin.Y, ast.Quote(shown.texture), shown.textureSize)
}

// isAnimation reports whether a section that is named like a frame is that of another animation, as [Attack2] may be.
func (r *animationBuilder) isAnimation(section resolver.Section) bool {
	name := strings.TrimPrefix(section.Name(), r.prefix)
	return r.section.Value(name).Exists() || r.section.Value(name+linkSuffix).Exists() || r.set.Animation(name) != nil ||
		!isFrame(section) && section.Value("Graphic").Exists()
}
