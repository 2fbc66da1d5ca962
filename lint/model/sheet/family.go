package sheet

import "github.com/cfgtool/cfgtool/resolver"

// A family adds parents to sections as orx does while it builds, and takes them away again.
type family struct {
	cursor  *resolver.Cursor
	adopted []string
}

// eldest returns the last of a section's own ancestors. It reports false if parent is among them.
func (f *family) eldest(section, parent string) (string, bool) {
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

// adopt makes parent the parent of a section's last ancestor. If that would close a cycle, it returns that ancestor.
func (f *family) adopt(section, parent string) (cyclic string) {
	eldest, needed := f.eldest(section, parent)
	if !needed {
		return ""
	}
	if err := f.cursor.Section(eldest).SetParent(parent); err != nil {
		return eldest
	}
	f.adopted = append(f.adopted, eldest)
	return ""
}

// release takes away the parents that adopt has added.
func (f *family) release() {
	for _, section := range f.adopted {
		f.orphan(section)
	}
	f.adopted = f.adopted[:0]
}

func (f *family) orphan(section string) {
	// This fails only for the default parent's own ancestors, which then keep the parent that they had.
	_ = f.cursor.Section(section).SetParent("")
}
