package review

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// addAnimations adds the animations of a set, each with the pictures and the texts of its frames.
func (b *partBuilder) addAnimations(owner *Part, kinds schema.Kinds, depth int) {
	if !kinds.Meets(b.view.Schema.Named("AnimationSet")) {
		return
	}
	set := b.view.AnimationSet(owner.Name)
	if set.Classic { // The keys of such a set name each section, so they are listed already.
		return
	}
	setTexture := b.view.Value(owner.Name, "Texture").Raw()
	for _, animation := range set.Animations {
		part := &Part{
			Name:     animation.Name,
			Category: "Animation",
			Kinds:    []string{"Animation"},
			NamedAt:  animation.Place,
			Place:    cmp.Or(b.view.Config(animation.Section).Place(), animation.Place),
			Details:  describeAnimation(set, animation),
		}
		if animation.Failed && !animation.Estimated {
			part.Status = Missing
		}
		b.addFrames(part, animation, setTexture, depth+1)
		b.add(owner, part)
	}
}

func describeAnimation(set *sheet.Set, animation *sheet.Animation) (details []string) {
	switch {
	case animation.Estimated:
	case animation.Failed:
		for _, problem := range set.Problems {
			if problem.Animation == animation.Name {
				return []string{problem.Message}
			}
		}
	default:
		frames := words.Count(len(animation.Frames), "frame")
		details = append(details, fmt.Sprintf("%s in %.3g s", frames, animation.Duration()))
	}
	var next []string
	for _, link := range animation.Links {
		if link.To != animation.Name {
			next = append(next, link.To)
		}
	}
	if next != nil {
		details = append(details, "then "+strings.Join(next, " or "))
	}
	return details
}

// addFrames adds each texture but the set's own, and each text, once.
func (b *partBuilder) addFrames(owner *Part, animation *sheet.Animation, setTexture string, depth int) {
	textureType := b.view.TypeOf("Texture", b.view.Schema.Named("Graphic"))
	seen := map[string]bool{setTexture: true, "": true}
	for _, frame := range animation.Frames {
		name := cmp.Or(frame.Texture, frame.Text)
		if seen[name] {
			continue
		}
		seen[name] = true
		part := &Part{Key: "Texture", Name: name, Category: model.FileCategory, NamedAt: animation.Place}
		readAs, _ := model.Classify(name, &textureType.Type)
		switch {
		case frame.Texture == "":
			part.Key = "Text"
			part.Category = model.SectionCategory
			if name == frame.Section && b.view.Section(name) == nil { // The engine makes the frame's section.
				continue
			}
			b.expand(part, b.view.Schema.Named("Text"), depth+1)
		case readAs != nil && readAs.Form == schema.Asset:
			file := model.Target{Category: model.FileCategory, Name: name}
			b.locate(part, &model.Link{Target: file, Group: readAs.Words[0]})
		default:
			part.Details = []string{"built in"}
		}
		b.add(owner, part)
	}
}
