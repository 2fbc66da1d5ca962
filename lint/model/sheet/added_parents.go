package sheet

import "github.com/cfgtool/cfgtool/resolver"

// addedParents adds parents to sections as orx does while it builds, and takes them away again.
type addedParents struct {
	cursor   *resolver.Cursor
	sections []string
}

// rootOf returns the last of a section's own ancestors. It reports false if parent is among them.
func (f *addedParents) rootOf(section, parent string) (string, bool) {
	for range resolver.MaxChain {
		next := f.cursor.Section(section).Parent()
		if next == "" || next == resolver.NoParent {
			break
		}
		if next == parent {
			return "", false
		}
		section = next
	}
	return section, true
}

// add makes parent the parent of a section's last ancestor. If that would close a cycle, it returns that ancestor.
func (f *addedParents) add(section, parent string) (cyclic string) {
	root, needed := f.rootOf(section, parent)
	if !needed {
		return ""
	}
	if err := f.cursor.Section(root).SetParent(parent); err != nil {
		return root
	}
	f.sections = append(f.sections, root)
	return ""
}

// removeAll takes away the parents that add has added.
func (f *addedParents) removeAll() {
	for _, section := range f.sections {
		f.remove(section)
	}
	f.sections = f.sections[:0]
}

func (f *addedParents) remove(section string) {
	// This fails only for the default parent's own ancestors, which then keep the parent that they had.
	_ = f.cursor.Section(section).SetParent("")
}
