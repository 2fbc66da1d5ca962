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
	if set.Classic { // its keys name each section
		return
	}
	shared := b.view.Value(owner.Name, "Texture").Raw()
	for _, animation := range set.Animations {
		part := &Part{
			Name:    animation.Name,
			Sort:    "Animation",
			Kinds:   []string{"Animation"},
			NamedAt: animation.Place,
			Place:   cmp.Or(b.view.Config(animation.Section).Place(), animation.Place),
			Details: describeAnimation(set, animation),
		}
		if animation.Failed && !animation.Estimated {
			part.Status = Missing
		}
		b.addFrames(part, animation, shared, depth+1)
		owner.Parts = append(owner.Parts, part)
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
		details = append(details, fmt.Sprintf("%s in %.3g s", words.Count(len(animation.Frames), "frame"), animation.Duration()))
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
func (b *partBuilder) addFrames(owner *Part, animation *sheet.Animation, shared string, depth int) {
	seen := map[string]bool{shared: true, "": true}
	for _, frame := range animation.Frames {
		name := cmp.Or(frame.Texture, frame.Text)
		if seen[name] {
			continue
		}
		seen[name] = true
		part := &Part{Key: "Texture", Name: name, Sort: model.FileSort, NamedAt: animation.Place}
		as, _ := model.Classify(name, &b.view.TypeOf(part.Key, b.view.Schema.Named("Graphic")).Type)
		switch {
		case frame.Texture == "":
			part.Key = "Text"
			part.Sort = model.SectionSort
			if name == frame.Section && b.view.Section(name) == nil { // the engine makes the frame's section
				continue
			}
			b.fill(part, b.view.Schema.Named("Text"), depth+1)
		case as != nil && as.Form == schema.Asset:
			b.locate(part, &model.Link{Target: model.Target{Sort: model.FileSort, Name: name}, Group: as.Words[0]})
		default:
			part.Details = []string{"built in"}
		}
		owner.Parts = append(owner.Parts, part)
	}
}
