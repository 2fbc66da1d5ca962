package preview

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

func (j *job) buildSet(name string) *sheet.Set { return sheet.Build(j.view.Cursor, name, j.sizeOf) }

// readAnimations reads a set, one of its animations, or one frame.
func (j *job) readAnimations(section string) (*drawing, error) {
	if j.Subject == Animation && j.is(section, "Object") && !j.is(section, "AnimationSet") {
		if set, found := j.keysOf(section).named("AnimationSet"); found {
			section = set.section.Name()
		}
	}
	if j.is(section, "AnimationSet") {
		if set := j.buildSet(section); len(set.Animations) > 0 {
			return j.readSet(set)
		}
	}
	sets := j.setsWith(section)
	if len(sets) > 1 {
		j.note("[%s] is one of %d sets that have it", ast.Printable(sets[0]), len(sets))
	}
	if len(sets) == 0 {
		return nil, nil
	}
	set := j.buildSet(sets[0])
	for _, animation := range set.Animations {
		names := sheet.SectionNames(j.view.Cursor.Section(set.Name), animation.Name)
		if animation.Name == section || slices.Contains(names, section) {
			return j.readAnimation(set, animation)
		}
		isIt := func(frame sheet.Frame) bool { return frame.Section == section }
		if i := slices.IndexFunc(animation.Frames, isIt); i >= 0 && j.Format != GIF {
			return j.drawSprite(section, j.readFrame(animation, animation.Frames[i]))
		}
	}
	return nil, nil
}

// setsWith returns the sets that have a section as an animation or a frame.
func (j *job) setsWith(section string) (sets []string) {
	isPlain := j.view.Section(section) != nil && !j.is(section, "AnimationFrame") && !j.is(section, "ClassicAnimation")
	if isPlain {
		return nil
	}
	for _, built := range j.view.AsBuilt(section) {
		sets = append(sets, built.Set)
	}
	kind := j.view.Schema.Named("AnimationSet")
	for s := range j.view.Sections() {
		if !s.Kinds.Meets(kind) || s.OnlyInherited() || slices.Contains(sets, s.Name) {
			continue
		}
		if slices.Contains(s.NamedKeys, section) || slices.Contains(j.keysOf(s.Name).list("AnimationList"), section) {
			sets = append(sets, s.Name)
		}
	}
	return slices.Compact(sets)
}

func (j *job) readSet(set *sheet.Set) (*drawing, error) {
	if j.Animation == "" && j.Format != GIF {
		return j.readSheets(set, set.Animations)
	}
	animation, err := j.pickAnimation(set)
	if err != nil {
		return nil, err
	}
	return j.readAnimation(set, animation)
}

// pickAnimation returns the animation that the options name, or else the one that the set starts with.
func (j *job) pickAnimation(set *sheet.Set) (*sheet.Animation, error) {
	if len(set.Animations) == 0 {
		return nil, nothing(set.Name, "it has no animations")
	}
	animation := set.Animation(cmp.Or(j.Animation, set.Animations[0].Name))
	if animation == nil {
		var names []string
		for _, other := range set.Animations {
			names = append(names, ast.Printable(other.Name))
		}
		return nil, fmt.Errorf("[%s] has no animation %s; it has %s",
			ast.Printable(set.Name), ast.Quote(j.Animation), strings.Join(names, ", "))
	}
	if len(animation.Frames) == 0 {
		return nil, whyEmpty(set, animation)
	}
	return animation, nil
}

// whyEmpty says why an animation has no frames.
func whyEmpty(set *sheet.Set, animation *sheet.Animation) error {
	for _, problem := range set.Problems {
		if problem.Animation == animation.Name && animation.Failed {
			return errors.New(problem.Message)
		}
	}
	return nothing(set.Name, "its animation %s has no frames", ast.Quote(animation.Name))
}

// firstFrame returns the first that is shown for any time. The animation must have a frame.
func firstFrame(animation *sheet.Animation) sheet.Frame {
	lasts := func(frame sheet.Frame) bool { return frame.Duration > 0 }
	return animation.Frames[max(slices.IndexFunc(animation.Frames, lasts), 0)]
}

func (j *job) readAnimation(set *sheet.Set, animation *sheet.Animation) (*drawing, error) {
	if len(animation.Frames) == 0 {
		return nil, whyEmpty(set, animation)
	}
	moves := len(animation.Frames) > 1 && animation.Duration() > 0 && len(animation.Frames) <= j.maxFilmFrames()
	if j.Format == PNG || j.Format == "" && !moves {
		return j.readSheets(set, []*sheet.Animation{animation})
	}
	j.noteProblems(set, animation)
	return j.play(animation.Name, &object{
		graphic:   sprite{repeat: point{X: 1, Y: 1}},
		scale:     point{X: 1, Y: 1},
		animation: animation,
		frequency: j.keysOf(set.Name).number("Frequency", 1),
	})
}

func (j *job) noteProblems(set *sheet.Set, animation *sheet.Animation) {
	if animation.Estimated {
		j.note("the frames of %s depend on the running game, and may differ", ast.Quote(animation.Name))
	}
	for _, problem := range set.Problems {
		if problem.Animation == animation.Name {
			j.note("%s", problem.Message)
		}
	}
}

// filmPixels returns how many pixels the frames of a GIF may have in all.
func (j *job) filmPixels() int {
	if j.MaxBytes > 0 {
		return 4 * j.MaxBytes
	}
	return 1 << 26
}

func (j *job) maxFilmFrames() int {
	const smallestFrame = 64 * 64
	return j.filmPixels() / smallestFrame
}

// play reads an object's animation as a GIF.
func (j *job) play(section string, o *object) (*drawing, error) {
	frames, delays := timeFrames(o.animation.Frames, o.frequency)
	if len(frames) > j.maxFilmFrames() {
		return nil, fmt.Errorf("%s has %d frames, and a GIF may have %d",
			ast.Quote(o.animation.Name), len(frames), j.maxFilmFrames())
	}
	film := o.scene()
	for _, frame := range frames {
		shown := o.dress(j.readFrame(o.animation, frame))
		if err := j.loadSprite(section, &shown); err != nil {
			return nil, err
		}
		film.sprites = append(film.sprites, shown)
	}
	render := func(size int) []byte {
		view := film.camera(size)
		width, height := view.canvasSize()
		if excess := float64(width*height) * float64(len(frames)) / float64(j.filmPixels()); excess > 1 {
			view = film.camera(int(float64(max(width, height)) / math.Sqrt(excess)))
		}
		canvases := make([]*canvas.Canvas, len(frames))
		parallel.For(len(frames), func(i int) { canvases[i] = film.paint(film.sprites[i], view) })
		return canvas.EncodeGIF(canvases, delays)
	}
	caption := describeAnimation(o.animation)
	if o.frequency != 1 {
		caption += ", at a frequency of " + formatNumber(o.frequency)
	}
	return &drawing{format: GIF, caption: caption, sizes: spriteSizes, render: render}, nil
}

// timeFrames returns the frames that a GIF shows, and the hundredths of a second that each lasts.
//
// Viewers slow down a frame of under two hundredths, so such a frame gives its time to the next. Rounding goes by the
// time since the start, so that it does not add up.
func timeFrames(frames []sheet.Frame, frequency float64) (shown []sheet.Frame, delays []int) {
	const shortest, longest = 2, math.MaxUint16
	elapsed, written := 0.0, 0
	for _, frame := range frames {
		if frame.Duration <= 0 || frequency <= 0 {
			continue
		}
		elapsed += min(100*finite(frame.Duration)/frequency, longest-shortest)
		if delay := int(math.Round(elapsed)) - written; delay >= shortest {
			shown = append(shown, frame)
			delays = append(delays, delay)
			written += delay
		}
	}
	if len(shown) == 0 {
		return frames[:1], []int{shortest}
	}
	return shown, delays
}

func describeAnimation(animation *sheet.Animation) string {
	return fmt.Sprintf("%s: %s in %s s",
		ast.Printable(animation.Name), words.Count(len(animation.Frames), "frame"), formatNumber(animation.Duration()))
}
