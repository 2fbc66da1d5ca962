package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// newAnimationReader reads what a set says of an animation's sections, without building it.
// It returns nil if the animation has none.
func newAnimationReader(set resolver.Section, animation string) *animationBuilder {
	b := &builder{set: &Set{Name: set.Name()}, section: set, observer: &noObserver}
	a := b.newAnimationBuilder(&Animation{Name: animation})
	entry := set.Value(animation)
	if a.isEmpty(entry) || !a.readEntry(entry) {
		return nil
	}
	a.prefix = a.text(set.Value("Prefix"))
	return a
}

// SectionNames returns the sections that orx reads for an animation of a set: one, and with a Prefix a second.
func SectionNames(set resolver.Section, animation string) []string {
	switch a := newAnimationReader(set, animation); {
	case a == nil:
		return nil
	case a.prefix == "":
		return []string{a.stem}
	default:
		return []string{a.stem, a.prefix + a.stem}
	}
}

// WithParents returns a section of an animation, or of one of its frames, on a snapshot in which it has the
// parents that orx gives it. It reports false for any other section.
func WithParents(set resolver.Section, animation, section string) (resolver.Section, bool) {
	a := newAnimationReader(set, animation)
	if a == nil || !strings.HasPrefix(section, a.stem) && !strings.HasPrefix(section, a.prefix+a.stem) {
		return resolver.Section{}, false
	}
	a.cursor = set.Cursor().Snapshot()
	if !a.inherit() {
		return resolver.Section{}, false
	}
	for _, base := range []string{a.Section, a.stem} {
		rest, found := strings.CutPrefix(section, base)
		if found && rest == "" {
			return a.cursor.Section(section), true
		}
		number, err := strconv.Atoi(strings.TrimSuffix(rest, a.extension))
		isFrame := err == nil && number > 0 && rest == fmt.Sprintf("%0*d%s", a.digits, number, a.extension)
		if found && isFrame && (a.count <= 0 || number <= a.count) {
			graphic := a.Graphic(Frame{Section: a.Section + rest})
			return graphic.Cursor().Section(section), true
		}
	}
	return resolver.Section{}, false
}

// AnyIn reports whether any section of a config could be a set that gives other sections parents.
func AnyIn(cursor *resolver.Cursor) bool {
	for section := range cursor.Sections() {
		if startsOf(section).Exists() {
			return true
		}
	}
	return false
}
