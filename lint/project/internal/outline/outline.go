// Package outline scans an .ini file without loading it. The [Outline] says which files and
// sections it names, and whether it looks like the config of orx or of another program.
package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// An Outline is what one scan of a file shows. File names are as written.
type Outline struct {
	Sections []string // the sections that its headers open, in order

	Includes     []string // includes without a condition
	Conditional  []string // includes with a condition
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

// Equal reports whether two outlines are the same.
func (o *Outline) Equal(other *Outline) bool {
	return o.Traits == other.Traits && slices.Equal(o.Sections, other.Sections) &&
		slices.Equal(o.Includes, other.Includes) && slices.Equal(o.Conditional, other.Conditional) &&
		slices.Equal(o.CommentedOut, other.CommentedOut) && slices.Equal(o.Named, other.Named)
}

const (
	extension      = ".ini"
	windowSection  = "Display"
	inputKeyPrefix = "KEY_"
	// excludeKey lists the files that stay out of a bundle, which says nothing of whether the game loads them.
	excludeKey = "ExcludeList"
)

// foreignNames are the files of other programs that turn up in games' folders.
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

// A fileScan is the state of the scan of one file.
type fileScan struct {
	*Scanner
	*Outline
	text    string
	section string
	// mayNameFiles is false for most files, whose values then need no search.
	mayNameFiles bool
	// These count the keys: all, those in lower case, and those of the others that have no blank before their =.
	keys, lowerCaseKeys, unspacedKeys int
}

// Scan outlines a file.
func (s *Scanner) Scan(src *ast.Source) *Outline {
	src = sampleIfTooLong(src)
	o := &Outline{Traits: Traits{OnlySettings: true}}
	scan := fileScan{Scanner: s, Outline: o, text: src.Text, mayNameFiles: strings.Contains(src.Text, extension)}
	for nodes := ast.NewScanner(src); nodes.Scan(); {
		scan.readNode(&nodes.Node)
		nodes.Diagnostics = nodes.Diagnostics[:0] // the resolver reports them, and they would pile up here
	}
	isMostlyLowerCase := 2*scan.lowerCaseKeys > scan.keys
	o.Foreign = HasForeignName(src.Name) || !o.LooksLikeOrx && isMostlyLowerCase
	o.Unspaced = 2*(scan.lowerCaseKeys+scan.unspacedKeys) > scan.keys
	return o
}

// sampleSize is how many bytes are scanned of a file that has too many lines.
const sampleSize = 64 << 10

// sampleIfTooLong returns only the start of a file that the resolver will refuse. That tells whose file it is.
func sampleIfTooLong(src *ast.Source) *ast.Source {
	if len(src.Text) <= resolver.MaxLines || strings.Count(src.Text, "\n") <= resolver.MaxLines {
		return src
	}
	return &ast.Source{Name: src.Name, Text: src.Text[:sampleSize]}
}

func (s *fileScan) readNode(n *ast.Node) {
	switch n.Kind {
	case ast.Entry:
		s.readEntry(n)
	case ast.Header:
		s.readHeader(n)
	case ast.Include:
		s.readInclude(n)
	case ast.Comment:
		s.readComment(n.Span.Of(s.text))
	case ast.Command:
		s.readFileNames(n.Name.Of(s.text))
	}
}

func (s *fileScan) readHeader(n *ast.Node) {
	s.section = n.SectionName(s.text).Of(s.text)
	s.Sections = append(s.Sections, s.section)
	hasParent := len(s.section) < n.Name.Len()
	s.LooksLikeOrx = s.LooksLikeOrx || hasParent
	s.OnlySettings = s.OnlySettings && s.settings[s.section] != nil
}

func (s *fileScan) readInclude(n *ast.Node) {
	s.LooksLikeOrx = true
	if n.Is(ast.Conditional) {
		s.Conditional = append(s.Conditional, n.Name.Of(s.text))
	} else {
		s.Includes = append(s.Includes, n.Name.Of(s.text))
	}
}

func (s *fileScan) readEntry(n *ast.Node) {
	key := n.Name.Of(s.text)
	if s.section == windowSection && s.isSetting(key) {
		s.SetsUpWindow = true
	}
	if !s.LooksLikeOrx {
		_, isReference := n.Reference(s.text)
		s.LooksLikeOrx = isReference || s.isSetting(key) || s.markers[key] || strings.HasPrefix(key, inputKeyPrefix)
	}
	if s.mayNameFiles && key != excludeKey {
		s.readFileNames(n.Value.Of(s.text))
	}
	s.keys++
	if 'a' <= key[0] && key[0] <= 'z' {
		s.lowerCaseKeys++
	} else if s.text[n.Name.End] == '=' {
		s.unspacedKeys++
	}
}

// isSetting reports whether the engine reads a key from the current section because of that section's name.
func (s *fileScan) isSetting(key string) bool {
	kind := s.settings[s.section]
	return kind != nil && kind.Key(key) != nil
}

// readComment notes an include that is commented out.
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
	if !strings.Contains(text, extension) {
		return
	}
	isSeparator := func(r rune) bool { return r <= ' ' || r == '#' || r == '"' || r == ',' }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if strings.HasSuffix(word, extension) {
			o.Named = append(o.Named, word)
		}
	}
}
