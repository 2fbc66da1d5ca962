package project

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A survey is what one look at an .ini file shows.
type survey struct {
	path     string
	source   *ast.Source
	includes []string
	sections []string
	named    []string // the .ini files that its values name, for the game's code to load

	looksOrx  bool // it has syntax or keys that only orx has
	looksElse bool // it is written as other programs write theirs
	isTight   bool // it has Key=Value, as programs write and few people do
	startsUp  bool // it has settings that only an entry, or what that includes, can have

	included []*survey
	includer *survey
	namedBy  *survey
}

// The files of other programs that turn up in games' folders.
var foreignNames = strings.Fields(`imgui.ini desktop.ini tox.ini pytest.ini mypy.ini setup.ini php.ini platformio.ini alembic.ini
	pylint.ini uwsgi.ini`)

func isManual(name string) bool {
	// "[=name].ini" is the pattern from which orx's set-up makes a new game.
	return strings.HasSuffix(name, "Template.ini") || strings.Contains(path.Base(name), "[=")
}

// signs are the names that give an orx file away, by the schema.
type signs struct {
	keys     map[string]bool
	settings map[string]*schema.Kind
}

func newSigns(s *schema.Schema) signs {
	g := signs{map[string]bool{}, map[string]*schema.Kind{}}
	for _, kind := range s.Kinds {
		for _, key := range kind.Markers {
			g.keys[key] = true
		}
		for _, name := range kind.Sections {
			g.settings[name] = kind
		}
	}
	return g
}

func (g signs) survey(name string, src *ast.Source) *survey {
	s := &survey{path: name, source: src}
	text, section := src.Text, ""
	var keys, lower, tight int
	namesFiles := strings.Contains(text, ".ini")
	for scanner := ast.NewScanner(src); scanner.Scan(); {
		switch n := &scanner.Node; n.Kind {
		case ast.Include:
			s.includes, s.looksOrx = append(s.includes, n.Name.Of(text)), true
		case ast.Command:
			s.readFileNames(n.Name.Of(text))
		case ast.Header:
			section = n.SectionName(text).Of(text)
			s.sections, s.looksOrx = append(s.sections, section), s.looksOrx || len(section) < n.Name.Len()
		case ast.Entry:
			key := n.Name.Of(text)
			if !s.looksOrx || len(section) == len("Display") {
				isSetting := g.settings[section] != nil && g.settings[section].Key(key) != nil
				s.startsUp = s.startsUp || isSetting && section == "Display"
				_, isReference := n.Reference(text)
				s.looksOrx = s.looksOrx || isSetting || isReference || g.keys[key] || strings.HasPrefix(key, "KEY_")
			}
			if namesFiles {
				s.readFileNames(n.Value.Of(text))
			}
			if keys++; key[0]-'a' < 26 {
				lower++
			} else if text[n.Name.End] == '=' {
				tight++
			}
		}
	}
	s.looksElse = slices.Contains(foreignNames, strings.ToLower(path.Base(name))) || !s.looksOrx && 2*lower > keys
	s.isTight = 2*(lower+tight) > keys
	return s
}

func (s *survey) readFileNames(text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r == '#' || r == '"' || r == ',' }) {
		if strings.HasSuffix(word, ".ini") {
			s.named = append(s.named, word)
		}
	}
}

// reach returns the file and all that it includes, under any condition.
func (s *survey) reach() []*survey {
	all, seen := []*survey{s}, map[*survey]bool{s: true}
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].included {
			if !seen[next] {
				all, seen[next] = append(all, next), true
			}
		}
	}
	return all
}
