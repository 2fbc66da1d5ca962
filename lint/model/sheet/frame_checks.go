package sheet

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/resolver"
)

// checkEndless reports, as a problem too, whether frames will go on for ever.
func (a *animationBuilder) checkEndless(hasSection, isStalled bool) bool {
	repeats := a.count < 0 && !hasSection
	switch {
	case len(a.Frames) > MaxFrames:
		a.fail(Endless, a.keys.Value("FrameSize").Place(),
			"%s has more than %d frames, which stops a debug build", ast.Quote(a.Name), MaxFrames)
	case repeats && a.grid == nil && (isStalled || a.shared.valid):
		a.fail(Endless, a.entryPlace(), "%s takes its frames from numbered files, but each frame inherits the same "+
			"Texture, Text or FrameIndex, so they never run out and orx hangs", ast.Quote(a.Name))
	case repeats && isStalled:
		a.fail(Endless, a.keys.Value("FrameSize").Place(),
			"the frames of %s take no room in the sheet, so they never run out and orx hangs; "+
				"give them a size, or the animation a number of frames", ast.Quote(a.Name))
	default:
		return false
	}
	return true
}

// checkFrameCount compares the frames that were made with those that the config asks for.
func (a *animationBuilder) checkFrameCount() {
	made := len(a.Frames)
	switch {
	case a.hasFailed || a.unbounded && a.count < 0:
	case made == 0 && a.count == asManyAsSections:
		a.fail(NoFrames, a.entryPlace(),
			"0 asks for the frames that have sections, and there is no [%s], so orx leaves out %s",
			ast.Printable(a.prefix+a.frameName(1)), ast.Quote(a.Name))
	case made == 0:
		a.fail(NoFrames, a.keys.Value("FrameSize").Place(),
			"no frame of %v fits in a sheet of %v, so orx leaves out the animation", a.frameSize, a.sheetSize)
	case made < a.count:
		a.fail(FewerFrames, a.entryPlace(),
			"%s asks for %d frames, and orx makes %d: no more of %v fit in its sheet of %v",
			ast.Quote(a.Name), a.count, made, a.frameSize, a.sheetSize)
	case a.unfoundSections > 0:
		a.findMisnumberedFrames()
		a.findSurplusFrame()
	}
}

// findSurplusFrame finds the section of a frame that comes after the last one.
func (a *animationBuilder) findSurplusFrame() {
	made := len(a.Frames)
	for _, number := range []int{made + 1, made + 2} {
		section, found := a.frameSection(a.frameName(number))
		if found > 0 && section.Declared() && !a.isAnimation(section) {
			a.fail(UnusedFrame, section.Place(), "%s has %s, so orx never reads [%s]",
				ast.Quote(a.Name), words.Count(made, "frame"), ast.Printable(section.Name()))
			return
		}
	}
}

// findMisnumberedFrames finds the section of a frame whose number has another width than Digits asks for, or is 0.
func (a *animationBuilder) findMisnumberedFrames() {
	const maxWidth, maxChecked = 3, 9
	for number := range min(len(a.Frames), maxChecked) + 1 {
		for width := 1; width <= maxWidth; width++ {
			// A frame 0 is looked for only in the right width, and the others only in the wrong ones.
			isRightWidth := width == max(a.digits, 1)
			if isRightWidth == (number > 0) {
				continue
			}
			if section, found := a.frameSection(a.paddedName(number, width)); found > 0 && isFrame(section) {
				a.fail(UnusedFrame, section.Place(), "orx never reads [%s]: it counts frames from [%s]",
					ast.Printable(section.Name()), ast.Printable(a.prefix+a.frameName(1)))
			}
		}
	}
}

// frameKeys are those that a frame has, and an object does not.
var frameKeys = []string{"KeyDuration", "KeyEvent", "FrameIndex", "TextureOrigin", "TextureSize"}

func isFrame(section resolver.Section) bool { return slices.ContainsFunc(frameKeys, section.Sets) }

func (a *animationBuilder) checkBounds(frame Frame, shown picture, hasSection bool) {
	beyond := frame.Origin.X >= shown.texture.size.X || frame.Origin.Y >= shown.texture.size.Y
	if shown.texture.presence != Sized || shown.texture.size == (Point{1, 1}) || !beyond || a.uncertain {
		return
	}
	place := a.keys.Value("TextureSize").Place()
	if hasSection {
		place = firstPlace(a.cursor.Section(frame.Section).Value("TextureOrigin").Place(), place)
	}
	a.report(OutsideTexture, a.Name, firstPlace(place, a.entryPlace()),
		"[%s] starts at (%g, %g), outside %s, which is %v, so it shows none of the picture",
		ast.Printable(frame.Section), frame.Origin.X, frame.Origin.Y, ast.Quote(shown.texture.name), shown.texture.size)
}

// isAnimation reports whether a section that is named like a frame is that of another animation or an object,
// as [Attack2] may be.
func (a *animationBuilder) isAnimation(section resolver.Section) bool {
	name := strings.TrimPrefix(section.Name(), a.prefix)
	isInSet := a.section.Value(name).Exists() || a.section.Value(name+linkSuffix).Exists()
	isObject := !isFrame(section) && section.Value("Graphic").Exists()
	return isInSet || isObject || a.set.Animation(name) != nil
}
