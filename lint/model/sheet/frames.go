package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxTriedFrames is how many frames one set may try, so that no set takes long.
const maxTriedFrames = 4 * MaxFrames

// A sharedFrame is what an animation's frames without a section have in common. Most frames have none.
type sharedFrame struct {
	// valid is false if they differ, or none has been read yet.
	valid   bool
	frame   Frame
	picture picture
}

// frameName returns the name of a frame's section without the prefix, which is also that of its file.
func (a *animationBuilder) frameName(number int) string { return a.paddedName(number, a.digits) }

func (a *animationBuilder) paddedName(number, width int) string {
	digits := strconv.Itoa(number)
	padding := strings.Repeat("0", max(0, width-len(digits)))
	return a.stem + padding + digits + strings.TrimSuffix(a.extension, ".")
}

// frameSection returns the section that the config has for a frame, and how many it has:
// one with the prefix, which it prefers, and one without.
func (a *animationBuilder) frameSection(name string) (section resolver.Section, found int) {
	if a.unfoundSections == 0 {
		return section, 0
	}
	look := func(name string) {
		if candidate := a.open(a.section.Cursor(), name); candidate.Exists() {
			section = candidate
			found++
		}
	}
	look(name)
	if a.prefix != "" {
		look(a.prefix + name)
	}
	return section, found
}

// cutFrames makes frames until the count, the sections, the sheet or the files run out.
func (a *animationBuilder) cutFrames() {
	a.unfoundSections = a.builder.observer.CountNumbered(a.stem)
	if a.prefix != "" {
		a.unfoundSections += a.builder.observer.CountNumbered(a.Section)
	}
	const usualFrames = 32
	a.Frames = make([]Frame, 0, min(max(a.count, 0), usualFrames))
	fileNumber := 1
	for number := 1; a.count <= 0 || number <= a.count; number++ {
		name := a.frameName(number)
		_, found := a.frameSection(name)
		hasSection := found > 0
		a.Described = a.Described || hasSection
		isGuess := a.unbounded && a.count < 0 && number > 1
		if !hasSection && (a.count == asManyAsSections || isGuess) {
			break
		}
		a.triedFrames++
		if a.triedFrames > maxTriedFrames {
			a.Estimated = true
			return
		}
		before := a.progress(fileNumber)
		frame, ok := a.cutFrame(name, hasSection, &fileNumber)
		if !ok {
			break
		}
		a.Frames = append(a.Frames, frame)
		a.unfoundSections -= found
		isStalled := before == a.progress(fileNumber)
		if a.checkEndless(hasSection, isStalled) {
			a.Frames = a.Frames[:1]
			a.Estimated = true
			return
		}
	}
	a.checkFrameCount()
}

// progress is how far the frames have got: in the sheet, or among the files.
func (a *animationBuilder) progress(fileNumber int) Point {
	if a.grid != nil {
		return a.grid.at
	}
	return Point{X: float64(fileNumber)}
}

// cutFrame makes the next frame, or reports false if there is none. It takes the same steps as orx, in the same order.
func (a *animationBuilder) cutFrame(name string, hasSection bool, fileNumber *int) (Frame, bool) {
	section := a.prefix + name
	// orx takes a frame's parents away again at once. Only a frame that has ancestors can tell.
	if hasSection && (a.cursor.Section(section).Parent() != "" || a.cursor.Section(name).Parent() != "") {
		a.parents.removeAll()
	}
	// Such a frame has just the keys of its animation, so it need not be given a parent.
	hasNoKeys := !hasSection && a.cursor.DefaultParent() == ""
	if hasNoKeys && !a.shared.valid && a.grid != nil && !variesByReader(a.keys) {
		a.shared = a.readFrame(a.keys, fileNumber)
	}
	isShared := !hasSection && a.shared.valid
	if a.prefix != "" && !isShared && !a.joinPrefixed(section, name) {
		return Frame{}, false
	}
	var place cell
	if a.grid != nil {
		place = a.nextCell(section, hasNoKeys)
		if !place.fits {
			return Frame{}, false
		}
	}
	made := a.shared
	if !isShared {
		if !a.addParent(name, a.Section) {
			return Frame{}, false
		}
		made = a.readFrame(a.cursor.Section(section), fileNumber)
		if !hasSection {
			a.shared = made
		}
	}
	if !made.picture.exists() {
		if len(a.Frames) == 0 || a.grid != nil {
			a.failPicture(a.cursor.Section(section), made.picture)
		}
		return Frame{}, false
	}
	made.frame.Section = section
	if a.grid != nil && made.frame.Text == "" {
		a.placeInSheet(&made.frame, place)
		a.checkBounds(made.frame, made.picture, hasSection)
	}
	return made.frame, true
}

// joinPrefixed makes a frame's section with the prefix inherit from that without it.
func (a *animationBuilder) joinPrefixed(prefixed, plain string) bool {
	if _, isSeparate := a.parents.rootOf(plain, a.Section); !isSeparate {
		a.parents.remove(plain)
	}
	return a.addParent(prefixed, plain)
}

// A cell is a frame's part of the sheet.
type cell struct {
	origin, size Point
	fits         bool
}

func (a *animationBuilder) placeInSheet(frame *Frame, place cell) {
	frame.Origin = place.origin
	// With no sheet and no size, orx sets none, and the frame is the whole of its own texture.
	if place.size != (Point{}) || a.unbounded {
		frame.Size = place.size
	}
}

// nextCell finds a frame's part of the sheet. The frame's section does not inherit from its animation yet.
func (a *animationBuilder) nextCell(section string, hasNoKeys bool) cell {
	var ownSize, ownOrigin string
	var index resolver.Value
	if !hasNoKeys {
		graphic := a.cursor.Section(section)
		ownSize = a.translated(graphic, "TextureSize")
		ownOrigin = a.translated(graphic, "TextureOrigin")
		index = graphic.Value("FrameIndex")
	}
	size, hasSize := parsePoint(ownSize)
	if !hasSize {
		if !a.defaultFrameSize(section) {
			return cell{}
		}
		size = a.frameSize
	}
	a.grid.makeRoom(size)
	if origin, hasOrigin := parsePoint(ownOrigin); hasOrigin {
		a.grid.jump(origin, size)
		return cell{a.grid.take(size), size, true}
	}
	if index.Exists() && !a.seek(index, size) {
		return cell{}
	}
	fits := a.grid.inside(size)
	return cell{a.grid.take(size), size, fits}
}

// defaultFrameSize lets a lone frame with no size fill the sheet. It reports false if several frames have none.
func (a *animationBuilder) defaultFrameSize(section string) bool {
	switch {
	case a.frameSize != Point{}:
	case a.isText && a.count < 0:
		a.fail(Endless, a.entryPlace(),
			"%s shows a text, so its frames never run out and orx hangs; give it a number of frames",
			ast.Quote(a.Name))
		return false
	case a.isText || a.unbounded && a.keys.Value("FrameGrid").Exists():
	case a.count > 1:
		a.fail(NoFrameSize, a.entryPlace(),
			"%s has %d frames and no FrameSize or FrameGrid, so orx gives up at [%s]",
			ast.Quote(a.Name), a.count, ast.Printable(section))
		return false
	case !a.unbounded:
		a.frameSize = a.sheetSize
	}
	return true
}

func (a *animationBuilder) seek(index resolver.Value, size Point) bool {
	number := a.integer(index)
	switch {
	case a.unbounded:
		return true
	case !a.hasFrameSize:
		a.fail(BadIndex, index.Place(),
			"FrameIndex needs a FrameSize or a FrameGrid, so orx ends %s before this frame",
			ast.Quote(a.Name))
	case !a.grid.seek(uint32(number-1), size):
		a.fail(BadIndex, index.Place(), "no frame of %v fits in a row of a sheet of %v, so FrameIndex crashes orx",
			size, a.sheetSize)
	case !a.grid.inside(size):
		a.fail(BadIndex, index.Place(),
			"a sheet of %v has no cell %d of %v, counted from 1, so orx ends %s before this frame",
			a.sheetSize, number, size, ast.Quote(a.Name))
	default:
		return true
	}
	return false
}

// readFrame reads the keys that a frame may inherit from its animation and its set.
func (a *animationBuilder) readFrame(graphic resolver.Section, fileNumber *int) sharedFrame {
	file := ""
	if a.grid == nil {
		file = a.nextFile(graphic, fileNumber)
	}
	shown := a.picture(graphic, file, &a.reader)
	isNumberedFile := shown.texture.name == file
	if a.grid == nil && shown.texture.presence == Unsized {
		a.Estimated = true
		a.unbounded = a.unbounded || isNumberedFile
	}
	frame := shown.frame(graphic.Name())
	duration := graphic.Value("KeyDuration")
	event := graphic.Value("KeyEvent")
	frame.Duration = a.number(duration)
	frame.Event = a.text(event)
	frame.EventValue = a.number(event.Item(1))
	if frame.Duration <= 0 && !event.Exists() && shown.exists() && !a.uncertain {
		a.report(NoDuration, a.Name, firstPlace(duration.Place(), a.entryPlace()),
			"frames of %s have no KeyDuration above 0, so orx skips them", ast.Quote(a.Name))
	}
	varies := file != "" && isNumberedFile || variesByReader(graphic)
	return sharedFrame{valid: !varies, frame: frame, picture: shown}
}

// variesByReader reports whether a value that frames read is @ or a command,
// and so may differ from frame to frame.
func variesByReader(graphic resolver.Section) bool {
	for _, key := range [...]string{"Texture", "Text", "KeyDuration", "KeyEvent"} {
		if v := graphic.Value(key); v.IsCommand() || v.Raw() == graphic.Name() {
			return true
		}
	}
	return false
}

// nextFile returns the file of a frame that has no Texture key, and counts on from it.
func (a *animationBuilder) nextFile(graphic resolver.Section, fileNumber *int) string {
	if index := graphic.Value("FrameIndex"); index.Exists() {
		*fileNumber = a.integer(index)
	} else if graphic.Value("Texture").IsCommand() {
		// orx sets this key so that a command can name the file. The snapshot is thrown away.
		_ = graphic.SetLiteral("FrameIndex", fmt.Sprintf("%0*d", a.digits, *fileNumber))
	}
	*fileNumber++
	return a.prefix + a.frameName(*fileNumber-1)
}
