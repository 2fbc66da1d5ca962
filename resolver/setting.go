package resolver

import (
	"slices"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A setting is the part of a state that few writes change. Copying it takes no longer for many files than for one.
type setting struct {
	commands   *command.Set
	stack      []command.Value // what % lines pushed and left
	searchDirs []string
	dirsRead   bool // orx reads [Resource] once, as soon as it has a key

	// File names have their ids among those of keys.
	located  *trie[string] // where each name was found, which orx remembers
	compiled *trie[*file]  // what each file held when it was last loaded
	requests *trie[*File]  // by the serial of what they loaded
	wiped    *trie[wipe]   // by section

	loads       []func(*Cursor) error
	files       []*File
	diagnostics []ast.Diagnostic
	// extended is set once a copy may append to those three in place, so that only one does.
	extended *atomic.Bool
}

// A wipe is what a ![Section] removed.
type wipe struct {
	table
	by *step
}

func (st *state) editSetting() *setting {
	if !st.ownsSetting {
		s := *st.setting
		if !s.extended.CompareAndSwap(false, true) {
			s.loads, s.files, s.diagnostics = slices.Clip(s.loads), slices.Clip(s.files), slices.Clip(s.diagnostics)
		}
		s.commands, s.extended = s.commands.Extend(), new(atomic.Bool)
		st.setting, st.ownsSetting = &s, true
	}
	return st.setting
}

// requestOf returns the request that last loaded a file, or nil.
func (s *setting) requestOf(f *file) *File {
	if f == nil {
		return nil
	}
	return s.requests.at(f.serial)
}
