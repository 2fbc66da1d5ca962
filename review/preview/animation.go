package preview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
)

func (j *job) buildSet(name string) *sheet.Set {
	if j.sets[name] == nil {
		j.sets[name] = sheet.Build(j.view.Cursor, name, j.sizeOf)
	}
	return j.sets[name]
}

// readAnimations reads a set, one of its animations, or one frame.
func (j *job) readAnimations(section string) (*drawing, error) {
	if j.Subject == Animation && j.hasKind(section, "Object") && !j.hasKind(section, "AnimationSet") {
		if set, found := j.reader(section).named("AnimationSet"); found {
			section = set.section.Name()
		}
	}
	if j.hasKind(section, "AnimationSet") {
		if set := j.buildSet(section); len(set.Animations) > 0 {
			return j.readSet(set)
		}
	}
	sets := j.setsWith(section)
	if len(sets) == 0 {
		return nil, nil
	}
	if len(sets) > 1 {
		j.note("[%s] is one of %d sets that have it", ast.Printable(sets[0]), len(sets))
	}
	return j.readPartOfSet(j.buildSet(sets[0]), section)
}

// readPartOfSet reads the animation or the frame of a set that has a name.
func (j *job) readPartOfSet(set *sheet.Set, section string) (*drawing, error) {
	for _, animation := range set.Animations {
		names := sheet.SectionNames(j.view.Cursor.Section(set.Name), animation.Name)
		if animation.Name == section || slices.Contains(names, section) {
			return j.readAnimation(set, animation)
		}
		hasName := func(frame sheet.Frame) bool { return frame.Section == section }
		if i := slices.IndexFunc(animation.Frames, hasName); i >= 0 && j.Format != GIF {
			return j.drawSprite(section, j.readFrame(animation, animation.Frames[i]))
		}
	}
	return nil, nil
}

// setsWith returns the sets that have a section as an animation or a frame.
func (j *job) setsWith(section string) (sets []string) {
	mayBeInSet := j.hasKind(section, "AnimationFrame") || j.hasKind(section, "ClassicAnimation")
	if j.view.Section(section) != nil && !mayBeInSet {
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
		classicNames := j.reader(s.Name).list("AnimationList")
		if slices.Contains(s.NamedKeys, section) || slices.Contains(classicNames, section) {
			sets = append(sets, s.Name)
		}
	}
	return slices.Compact(sets)
}

func (j *job) readSet(set *sheet.Set) (*drawing, error) {
	if j.Animation == "" && j.Format != GIF {
		return j.readSheets(set, set.Animations)
	}
	animation, err := pickAnimation(set, j.Animation)
	if err != nil {
		return nil, err
	}
	return j.readAnimation(set, animation)
}

// pickAnimation returns the animation that has a name, or for "" the one that the set starts with.
func pickAnimation(set *sheet.Set, name string) (*sheet.Animation, error) {
	if len(set.Animations) == 0 {
		return nil, nothingToDraw(set.Name, "it has no animations")
	}
	animation := set.Animation(cmp.Or(name, set.Animations[0].Name))
	if animation == nil {
		var names []string
		for _, other := range set.Animations {
			names = append(names, ast.Printable(other.Name))
		}
		return nil, fmt.Errorf("[%s] has no animation %s; it has %s",
			ast.Printable(set.Name), ast.Quote(name), strings.Join(names, ", "))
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
			return errors.New(ast.Printable(problem.Message))
		}
	}
	return nothingToDraw(set.Name, "its animation %s has no frames", ast.Quote(animation.Name))
}

// firstFrame returns the first frame that is shown for any time. The animation must have a frame.
func firstFrame(animation *sheet.Animation) sheet.Frame {
	isShown := func(frame sheet.Frame) bool { return frame.Duration > 0 }
	return animation.Frames[max(slices.IndexFunc(animation.Frames, isShown), 0)]
}

func (j *job) readAnimation(set *sheet.Set, animation *sheet.Animation) (*drawing, error) {
	if len(animation.Frames) == 0 {
		return nil, whyEmpty(set, animation)
	}
	count := len(animation.Frames)
	suitsGIF := count > 1 && count <= j.maxGIFFrames() && animation.Duration() > 0
	if j.Format == PNG || j.Format == "" && !suitsGIF {
		return j.readSheets(set, []*sheet.Animation{animation})
	}
	j.noteProblems(set, animation)
	frequency := j.reader(set.Name).number("Frequency", 1)
	o := &object{graphic: sprite{repeat: unit}, animation: animation, frequency: frequency}
	return j.play(animation.Name, o, &scene{transform: identity})
}

func (j *job) noteProblems(set *sheet.Set, animation *sheet.Animation) {
	if animation.Estimated {
		j.note("the frames of %s depend on the running game, and may differ", ast.Quote(animation.Name))
	}
	for _, problem := range set.Problems {
		if problem.Animation == animation.Name {
			j.note("%s", ast.Printable(problem.Message))
		}
	}
}

func describeAnimation(animation *sheet.Animation) string {
	frames := words.Count(len(animation.Frames), "frame")
	return fmt.Sprintf("%s: %s in %s s", ast.Printable(animation.Name), frames, formatNumber(animation.Duration()))
}
