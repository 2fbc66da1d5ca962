package lint

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An animation set names its animations in keys, and the engine works out the names of their sections.

const linkSuffix = "->"

// linkTarget drops the marks that say how a link is taken.
func linkTarget(item string) string { return strings.TrimLeft(item, ".!+- \t") }

// animationMentions yields each item of a set that names an animation.
func animationMentions(set resolver.Section) iter.Seq[resolver.Value] {
	return func(yield func(resolver.Value) bool) {
		for key, v := range set.All() {
			if key != "StartAnim" && key != "StartAnimList" && !strings.HasSuffix(key, linkSuffix) {
				continue
			}
			for item := range v.Items() {
				if linkTarget(item.Raw()) != "" && !item.IsCommand() && !yield(item) {
					return
				}
			}
		}
	}
}

func (in *inference) followAnimations(s *Section, set resolver.Section) {
	var names []string
	for item := range animationMentions(set) {
		names = append(names, linkTarget(item.Raw()))
	}
	for key := range set.All() {
		if name, isLink := strings.CutSuffix(key, linkSuffix); isLink {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	prefix := set.Value("Prefix").Raw()
	for _, name := range slices.Compact(names) {
		s.freeKeys = append(s.freeKeys, name)
		if other := set.Value(name).Raw(); other != "" { // in place of a count, the key may name the sections
			if _, _, isCount := value.Int(other); !isCount {
				name = other
			}
		}
		for _, base := range []string{name, prefix + name} {
			if animation := in.name(base, in.kinds.animation, in.kinds.animationSet); animation != nil {
				animation.attached = true
			}
			for _, frame := range in.framesOf(base) {
				frame.attached = true
				in.name(frame.Name, in.kinds.frame, in.kinds.animationSet)
			}
		}
	}
}

// framesOf returns the sections called base and a number, with or without a file's extension.
func (in *inference) framesOf(base string) []*Section {
	const digits = "0123456789"
	if in.frames == nil {
		in.frames = map[string][]*Section{}
		for _, s := range in.Sections {
			name, _, _ := strings.Cut(s.Name, ".")
			if stem := strings.TrimRight(name, digits); stem != name {
				in.frames[stem] = append(in.frames[stem], s)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(in.frames[strings.TrimRight(base, digits)]), func(s *Section) bool {
		return len(s.Name) <= len(base) || !strings.HasPrefix(s.Name, base)
	})
}
