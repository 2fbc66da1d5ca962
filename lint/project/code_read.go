package project

import (
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/codescan"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxCodeSize is the size in bytes past which a source file is taken for generated data, and is not read.
const maxCodeSize = 8 << 20

// A codeFile is a source file and what a scan found in it.
type codeFile struct {
	source *ast.Source
	codescan.Result
}

// readCode scans the game's own source files.
func (p *Project) readCode() *Code {
	own, scroll := p.listCode()
	files := p.scanCode(own)
	names := 0
	for _, file := range files {
		names += len(file.Names)
	}
	c := &Code{
		Files:     len(own),
		literals:  make([]Literal, 0, names),
		places:    make(map[string][]ast.Place, names/2), // most names occur more than once
		fileOrder: tailOrder{},
		commands:  sync.OnceValue(func() map[string]bool { return nameSet(files, command.Lower) }),
		calls:     sync.OnceValue(func() map[string]bool { return callSet(files) }),
	}
	c.scrollNames = sync.OnceValue(func() map[string]bool { // Scroll is often most of the code
		return nameSet(p.scanCode(scroll), func(name string) string { return name })
	})
	for _, file := range files {
		c.SetsParents = c.SetsParents || file.SetsParents
		for _, name := range file.Names {
			c.add(file.source, name)
		}
	}
	return c
}

// listCode returns the game's own source files, and those of its copy of Scroll.
func (p *Project) listCode() (own, scroll []string) {
	for _, name := range p.listing.Files {
		switch {
		case codescan.LanguageOf(name) == nil || codescan.IsVendored(pathname.Relative(p.Root, name)):
		case codescan.IsScroll(name):
			scroll = append(scroll, name)
		default:
			own = append(own, name)
		}
	}
	return own, scroll
}

// scanCode gives an empty result for a file that cannot be read.
func (p *Project) scanCode(names []string) []codeFile {
	files := make([]codeFile, len(names))
	parallel.For(len(names), func(i int) {
		if source, err := p.readWithin(names[i], maxCodeSize); err == nil {
			files[i] = codeFile{source, codescan.Scan(source.Text, codescan.LanguageOf(names[i]))}
		}
	})
	return files
}

func nameSet(files []codeFile, keyOf func(name string) string) map[string]bool {
	set := map[string]bool{}
	for _, file := range files {
		for _, name := range file.Names {
			set[keyOf(name.Text)] = true
		}
	}
	return set
}

func callSet(files []codeFile) map[string]bool {
	set := map[string]bool{}
	seen := map[string]bool{} // most calls are repeats, and FunctionKey allocates
	for _, file := range files {
		for _, name := range file.Calls {
			if !seen[name] {
				seen[name] = true
				set[schema.FunctionKey(name)] = true
			}
		}
	}
	return set
}

func (c *Code) add(source *ast.Source, name codescan.Name) {
	if name.Kind == codescan.Command {
		return
	}
	text := name.Text
	at := ast.Place{Source: source, Span: name.Span}
	if name.Kind == codescan.String {
		c.literals = append(c.literals, Literal{at, text, name.Call, name.Argument})
	}
	if name.IsStorage {
		c.Storages = append(c.Storages, text)
	}
	earlier := c.places[text]
	c.places[text] = append(earlier, at)
	if earlier == nil {
		c.formats.Add(text)
	}
	switch {
	case !hasConfigExtension(text):
		c.addWords(text, at)
	case !codescan.IsScrollEditor(source.Name): // the editor loads its own config, and not the game's
		c.addConfigFile(text)
	}
}

// addConfigFile records a string that names a config file, or that is a format for such names.
func (c *Code) addConfigFile(text string) {
	unescaped := strings.ReplaceAll(text, `\\`, "/")
	tail := strings.ToLower(pathname.Tail(unescaped))
	if c.fileOrder[tail] == 0 {
		c.fileOrder[tail] = len(c.fileOrder) + 1
		c.fileFormats.Add(tail)
	}
}

// addWords records the words of a string that holds config or a command, as those are names too.
func (c *Code) addWords(text string, at ast.Place) {
	if !isConfigOrCommand(text) {
		return
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" @[]=,.", r) }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\n`, " "), isSeparator) {
		if word != text {
			c.places[word] = append(c.places[word], at)
		}
	}
}

// isConfigOrCommand tells such a string from a message by its first word.
func isConfigOrCommand(text string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(text, "> "), " ")
	return strings.ContainsAny(first, "@[.") || strings.EqualFold(first, "Set") || strings.EqualFold(first, "Get")
}
