package project

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/codescan"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxCodeFile is the size past which a source file is taken for generated data.
const maxCodeFile = 2 << 20

// Code is the names that a game's source code mentions outside comments. It is safe for concurrent use.
type Code struct {
	// Files counts the source files.
	Files int
	// Storages are the folders that the code may add to the engine's.
	Storages []string
	// SetsParents is whether it gives sections parents while it runs.
	SetsParents bool

	literals    []Literal
	places      map[string][]ast.Place
	formats     []codescan.Format
	fileFormats []codescan.Format      // of the tails of paths, in lower case
	fileOrder   map[string]int         // the tails of paths, in lower case, numbered from 1 as they come
	commands    map[string]bool        // in lower case
	calls       func() map[string]bool // by schema.FunctionKey
	scroll      func() map[string]bool
}

// A Literal is a string in the game's code.
type Literal struct {
	ast.Place
	// Text is what stands between the quotes, as written. Call is the last word of the name of the function that it is
	// a whole argument of, or "".
	Text, Call string
	// Argument is its position in that call, from 0.
	Argument int
}

// Literals returns the code's strings, in order of file and place. The caller must not change them.
func (c *Code) Literals() []Literal { return c.literals }

// Mentions reports whether the code has name as a string or a class.
func (c *Code) Mentions(name string) bool { return c.places[name] != nil }

// Places returns where the code mentions name.
func (c *Code) Places(name string) []ast.Place { return c.places[name] }

// Builds reports whether the code mentions name, or has a format such as "Level%d" that gives it.
func (c *Code) Builds(name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	if c.Mentions(name) || len(stem) > 2 && stem != name && c.Mentions(stem) {
		return true
	}
	return slices.ContainsFunc(c.formats, func(format codescan.Format) bool { return format.Gives(name) })
}

// Joins reports whether a format such as "%s%s" gives name from words that are all known.
func (c *Code) Joins(name string, known func(word string) bool) bool {
	return slices.ContainsFunc(c.formats, func(format codescan.Format) bool { return format.Joins(name, known) })
}

// HasCommand reports whether the code may register a command, in any letter case.
func (c *Code) HasCommand(name string) bool { return c.commands[command.Lower(name)] }

// Calls reports whether the code calls a function, by any name that has the same [schema.FunctionKey].
func (c *Code) Calls(function string) bool {
	return c.calls != nil && c.calls()[schema.FunctionKey(function)]
}

// ScrollReads reports whether the game's own copy of Scroll, which may be old, has the name.
func (c *Code) ScrollReads(name string) bool { return c.scroll()[name] }

// loads returns when the code first names a file by the end of its path, from 1, and whether a format gives it.
func (c *Code) loads(relative string) (order int, formatted bool) {
	tail, more := strings.ToLower(relative), true
	for ; more && order == 0; _, tail, more = strings.Cut(tail, "/") {
		order = c.fileOrder[tail]
		formatted = formatted || slices.ContainsFunc(c.fileFormats, func(f codescan.Format) bool { return f.Gives(tail) })
	}
	return order, formatted
}

// A codeFile is a source file with what it has.
type codeFile struct {
	source *ast.Source
	codescan.Result
}

func (p *Project) readCode() *Code {
	var own, scroll []string
	for _, name := range p.listing.Files {
		switch {
		case codescan.LanguageOf(name) == nil || codescan.IsVendored(pathname.Relative(p.Root, name)):
		case codescan.IsScroll(name):
			scroll = append(scroll, name)
		default:
			own = append(own, name)
		}
	}
	c := &Code{Files: len(own), places: map[string][]ast.Place{}, commands: map[string]bool{}, fileOrder: map[string]int{}}
	files := p.scanCode(own)
	c.calls = sync.OnceValue(func() map[string]bool {
		calls := map[string]bool{}
		for _, file := range files {
			for name := range file.Calls {
				calls[schema.FunctionKey(name)] = true
			}
		}
		return calls
	})
	for _, file := range files {
		c.SetsParents = c.SetsParents || file.SetsParents
		for _, name := range file.Names {
			c.add(file.source, name)
		}
	}
	c.scroll = sync.OnceValue(func() map[string]bool { // Scroll is often most of the code, and seldom needed
		names := map[string]bool{}
		for _, file := range p.scanCode(scroll) {
			for _, name := range file.Names {
				names[name.Text] = true
			}
		}
		return names
	})
	return c
}

func (p *Project) scanCode(names []string) []codeFile {
	files := make([]codeFile, len(names))
	parallel.For(len(names), func(i int) {
		source, err := p.readSmall(names[i], maxCodeFile)
		if err == nil { // code that cannot be read excuses nothing
			files[i] = codeFile{source, codescan.Scan(source.Text, codescan.LanguageOf(names[i]))}
		}
	})
	return files
}

func (c *Code) add(src *ast.Source, name codescan.Name) {
	text, at := name.Text, ast.Place{Source: src, Span: name.Span}
	c.commands[command.Lower(text)] = true
	if name.Kind == codescan.Command {
		return
	}
	if name.Kind == codescan.String {
		c.literals = append(c.literals, Literal{at, text, name.Call, name.Argument})
	}
	if name.IsStorage {
		c.Storages = append(c.Storages, text)
	}
	isNew, isFile := c.places[text] == nil, strings.EqualFold(path.Ext(text), configExtension)
	c.places[text] = append(c.places[text], at)
	if format := codescan.ParseFormat(text); isNew && format != nil {
		c.formats = append(c.formats, format)
	}
	if !isFile {
		c.addWords(text, at)
	} else if !codescan.IsScrollEditor(src.Name) { // the editor loads its own config, not the game's
		c.addFile(strings.ToLower(pathname.Tail(strings.ReplaceAll(text, `\\`, "/"))))
	}
}

func (c *Code) addFile(tail string) {
	if c.fileOrder[tail] != 0 {
		return
	}
	c.fileOrder[tail] = len(c.fileOrder) + 1
	if format := codescan.ParseFormat(tail); format != nil {
		c.fileFormats = append(c.fileFormats, format)
	}
}

// addWords notes the words of a string that is config or a command, as those are names too. A message's are not.
func (c *Code) addWords(text string, at ast.Place) {
	first, _, _ := strings.Cut(strings.TrimLeft(text, "> "), " ")
	if !strings.ContainsAny(first, "@[.") && !strings.EqualFold(first, "Set") && !strings.EqualFold(first, "Get") {
		return
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" @[]=,.", r) }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\n`, " "), isSeparator) {
		if word != text {
			c.places[word] = append(c.places[word], at)
		}
	}
}
