// Package outline takes one quick look at an .ini file, without loading it. The [Outline] says which files and
// sections it names, and whether it looks like the config of orx or of another program.
package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// An Outline is what one scan of a file shows. File names are as written.
type Outline struct {
	Sections []string // that its headers open, in order

	Includes     []string // without a condition
	Conditional  []string // includes with one
	CommentedOut []string // includes in comments
	Named        []string // .ini files in its values and commands, for the game to load

	Traits
}

// Traits are what a file's text says of its purpose.
type Traits struct {
	LooksLikeOrx bool // it has syntax or keys that only orx has
	Foreign      bool // it has the name or the lower-case keys of another program's file
	Unspaced     bool // it has Key=Value, as programs write and few people do
	SetsUpWindow bool // it has settings that only an entry, or what that includes, can have
	OnlySettings bool // it opens no section but those of the engine's settings
}

// Equal reports whether two outlines say the same.
func (o *Outline) Equal(other *Outline) bool {
	return o.Traits == other.Traits && slices.Equal(o.Sections, other.Sections) &&
		slices.Equal(o.Includes, other.Includes) && slices.Equal(o.Conditional, other.Conditional) &&
		slices.Equal(o.CommentedOut, other.CommentedOut) && slices.Equal(o.Named, other.Named)
}

const (
	windowSection = "Display"
	// excludeKey lists the files that stay out of a bundle, which says nothing of whether the game loads them.
	excludeKey = "ExcludeList"
)

// The files of other programs that turn up in games' folders.
var foreignNames = strings.Fields(`imgui.ini desktop.ini tox.ini pytest.ini mypy.ini setup.ini php.ini platformio.ini
	alembic.ini pylint.ini uwsgi.ini`)

// HasForeignName reports whether a file is another program's by its name alone.
func HasForeignName(name string) bool {
	return slices.Contains(foreignNames, strings.ToLower(path.Base(name)))
}

// IsTemplate reports whether a file is one of orx's annotated lists of keys, or the pattern "[=name].ini" from which
// its set-up makes a new game. No game loads either.
func IsTemplate(name string) bool {
	return strings.HasSuffix(name, "Template.ini") || strings.Contains(path.Base(name), "[=")
}

// A Scanner outlines files by the names in a schema. It is safe for concurrent use.
type Scanner struct {
	markers  map[string]bool
	settings map[string]*schema.Kind // by section
}

// NewScanner returns a scanner for a schema.
func NewScanner(s *schema.Schema) *Scanner {
	scanner := &Scanner{markers: map[string]bool{}, settings: map[string]*schema.Kind{}}
	for _, kind := range s.Kinds {
		for _, key := range kind.Markers {
			scanner.markers[key] = true
		}
		for _, name := range kind.Sections {
			scanner.settings[name] = kind
		}
	}
	return scanner
}

// Scan outlines a file.
func (s *Scanner) Scan(src *ast.Source) *Outline {
	o := &Outline{Traits: Traits{OnlySettings: true}}
	text, section := src.Text, ""
	var keys, lowerCase, unspaced int
	namesFiles := strings.Contains(text, ".ini")
	for scanner := ast.NewScanner(src); scanner.Scan(); {
		switch n := &scanner.Node; n.Kind {
		case ast.Include:
			o.LooksLikeOrx = true
			if n.Is(ast.Conditional) {
				o.Conditional = append(o.Conditional, n.Name.Of(text))
			} else {
				o.Includes = append(o.Includes, n.Name.Of(text))
			}
		case ast.Comment:
			o.readComment(n.Span.Of(text))
		case ast.Command:
			o.readFileNames(n.Name.Of(text))
		case ast.Header:
			section = n.SectionName(text).Of(text)
			o.Sections = append(o.Sections, section)
			o.LooksLikeOrx = o.LooksLikeOrx || len(section) < n.Name.Len()
			o.OnlySettings = o.OnlySettings && s.settings[section] != nil
		case ast.Entry:
			key := n.Name.Of(text)
			if !o.LooksLikeOrx || section == windowSection {
				isSetting := s.settings[section] != nil && s.settings[section].Key(key) != nil
				_, isReference := n.Reference(text)
				o.SetsUpWindow = o.SetsUpWindow || isSetting && section == windowSection
				isOrxKey := isSetting || s.markers[key] || strings.HasPrefix(key, "KEY_")
				o.LooksLikeOrx = o.LooksLikeOrx || isOrxKey || isReference
			}
			if namesFiles && key != excludeKey {
				o.readFileNames(n.Value.Of(text))
			}
			keys++
			if 'a' <= key[0] && key[0] <= 'z' {
				lowerCase++
			} else if text[n.Name.End] == '=' {
				unspaced++
			}
		}
	}
	o.Foreign = HasForeignName(src.Name) || !o.LooksLikeOrx && 2*lowerCase > keys
	o.Unspaced = 2*(lowerCase+unspaced) > keys
	return o
}

func (o *Outline) readComment(comment string) {
	text := strings.TrimLeft(comment, "; \t")
	if !strings.HasPrefix(text, "@") {
		return
	}
	if n := ast.NodeAt(&ast.Source{Text: text}, 0); n.Kind == ast.Include {
		o.CommentedOut = append(o.CommentedOut, n.Name.Of(text))
	}
}

func (o *Outline) readFileNames(text string) {
	if !strings.Contains(text, ".ini") {
		return
	}
	isSeparator := func(r rune) bool { return r <= ' ' || r == '#' || r == '"' || r == ',' }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if strings.HasSuffix(word, ".ini") {
			o.Named = append(o.Named, word)
		}
	}
}
