package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// newAnimationReader reads what a set says of an animation's sections, without building it. It returns nil if the animation has none.
func newAnimationReader(set resolver.Section, animation string) *animationBuilder {
	b := &builder{set: &Set{Name: set.Name()}, section: set}
	r := &animationBuilder{builder: b, Animation: &Animation{Name: animation, stem: animation}, count: asManyAsFit}
	entry := set.Value(animation)
	if entry.Len() == 1 && strings.EqualFold(r.text(entry), "empty") || !r.readEntry(entry) {
		return nil
	}
	r.prefix = r.text(set.Value("Prefix"))
	return r
}

// SectionNames returns the sections that orx reads for an animation of a set: the plain one, and with a Prefix a second.
func SectionNames(set resolver.Section, animation string) []string {
	switch r := newAnimationReader(set, animation); {
	case r == nil:
		return nil
	case r.prefix == "":
		return []string{r.stem}
	default:
		return []string{r.stem, r.prefix + r.stem}
	}
}

// WithParents returns a section of an animation, or of one of its frames, on a snapshot in which it has the
// parents that orx gives it. It reports false for any other section.
func WithParents(set resolver.Section, animation, section string) (resolver.Section, bool) {
	r := newAnimationReader(set, animation)
	if r == nil || !strings.HasPrefix(section, r.stem) && !strings.HasPrefix(section, r.prefix+r.stem) {
		return resolver.Section{}, false
	}
	r.cursor = set.Cursor().Snapshot()
	if !r.inherit() {
		return resolver.Section{}, false
	}
	for _, base := range []string{r.Section, r.stem} {
		rest, found := strings.CutPrefix(section, base)
		if found && rest == "" {
			return r.cursor.Section(section), true
		}
		number, err := strconv.Atoi(strings.TrimSuffix(rest, r.extension))
		isFrame := err == nil && number > 0 && rest == fmt.Sprintf("%0*d%s", r.digits, number, r.extension)
		if found && isFrame && (r.count <= 0 || number <= r.count) {
			return r.Graphic(Frame{Section: r.Section + rest}).Cursor().Section(section), true
		}
	}
	return resolver.Section{}, false
}

// AnyIn reports whether any section of a config could be a set that gives other sections parents.
func AnyIn(cursor *resolver.Cursor) bool {
	for section := range cursor.Sections() {
		if b := (builder{set: &Set{}, section: section}); len(b.starts()) > 0 {
			return true
		}
	}
	return false
}
