package project

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// maxCodeFile is the size past which a source file is taken for generated data.
const maxCodeFile = 2 << 20

// A dialect is as much of a programming language as it takes to tell strings from comments.
type dialect struct {
	line, open, close string
	quotes            string
}

var dialects = sync.OnceValue(func() map[string]dialect {
	all := map[string]dialect{}
	for extensions, d := range map[string]dialect{
		"c h cc cpp cxx c++ hh hpp hxx inl m mm cs java kt swift rs zig d odin jai c3 scala vala nut wren as beef bf": {"//", "/*", "*/", `"`},
		"go js mjs ts dart hx php v groovy":    {"//", "/*", "*/", "\"'`"},
		"py rb cr pl ex exs":                   {"#", "", "", `"'`},
		"nim jl janet tcl roc":                 {"#", "#[", "]#", `"`},
		"lua tl moon nelua":                    {"--", "--[[", "]]", `"'`},
		"hs elm adb ads":                       {"--", "{-", "-}", `"`},
		"ml mli sml":                           {"", "(*", "*)", `"`},
		"fs re res":                            {"//", "(*", "*)", `"`},
		"pas pp lpr dpr":                       {"//", "{", "}", `'`},
		"lisp scm rkt clj fnl carp reb red pb": {";", "#|", "|#", `"`},
		"bas bi vb bmx":                        {"'", "", "", `"`},
	} {
		for extension := range strings.FieldsSeq(extensions) {
			all["."+extension] = d
		}
	}
	return all
})

// Code is the names that a game's source code mentions outside comments.
type Code struct {
	// Files counts the source files.
	Files int
	// Storages are the folders that the code may add to the engine's.
	Storages []string

	// SetsParents is whether it gives sections parents while it runs.
	SetsParents bool

	literals []Literal
	joins    [][]string // formats that are nearly all holes, as the texts around those
	places   map[string][]ast.Place
	formats  []*regexp.Regexp
	commands map[string]bool
	scroll   map[string]bool
	files    map[string]int // the tails of paths, in lower case, numbered from 1 as they come
}

// A Literal is a string in the game's code.
type Literal struct {
	ast.Place
	// Text is what stands between the quotes, as written. Call is the function that it is directly passed to, or "".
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
	return c.Mentions(name) || len(stem) > 2 && stem != name && c.Mentions(stem) ||
		slices.ContainsFunc(c.formats, func(format *regexp.Regexp) bool { return format.MatchString(name) })
}

// Joins reports whether a format such as "%s%s" gives name from words that are all known.
func (c *Code) Joins(name string, known func(word string) bool) bool {
	var fits func(rest string, around []string) bool
	fits = func(rest string, around []string) bool {
		rest, found := strings.CutPrefix(rest, around[0])
		if !found || len(around) == 1 {
			return found && rest == ""
		}
		for end := 2; end <= len(rest); end++ {
			if known(rest[:end]) && fits(rest[end:], around[1:]) {
				return true
			}
		}
		return false
	}
	return len(name) <= 80 && slices.ContainsFunc(c.joins, func(around []string) bool { return fits(name, around) })
}

// order returns when the code first names a file by the end of its path, from 1, or 0.
func (c *Code) order(file []string) int {
	for ; len(file) > 0; file = file[1:] {
		if n := c.files[strings.ToLower(strings.Join(file, "/"))]; n > 0 {
			return n
		}
	}
	return 0
}

// HasCommand reports whether the code may register a command, in any letter case.
func (c *Code) HasCommand(name string) bool { return c.commands[command.Lower(name)] }

// ScrollReads reports whether the game's own copy of Scroll, which may be old, has the name.
func (c *Code) ScrollReads(name string) bool { return c.scroll[name] }

var (
	engineFolders = strings.Fields("anim base core debug display io main math memory object physics plugin plugins define render sound utils")
	engineHeaders = strings.Fields("orx.h orxInclude.h orxKernel.h orxUtils.h orxPluginAPI.h")
	libraries     = strings.Fields("extern external externals third_party thirdparty 3rdparty vendor imgui nuklear box2d site-packages cmakefiles docs doc html")
)

func isVendored(relative []string) bool {
	base, folders := relative[len(relative)-1], relative[:len(relative)-1]
	isEngineName := len(base) > 3 && strings.HasPrefix(base, "orx") && base[3]-'A' < 26
	return slices.Contains(engineHeaders, base) || slices.ContainsFunc(folders, func(folder string) bool {
		folder = strings.ToLower(folder)
		return slices.Contains(libraries, folder) || isEngineName && slices.Contains(engineFolders, folder)
	})
}

func isScroll(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return slices.Contains([]string{"Scroll", "ScrollBase", "ScrollObject"}, stem)
}

// A mention is a string or a name in code.
type mention struct {
	text        string
	span        ast.Span
	isCommand   bool
	isString    bool
	call        string
	argument    int
	isStorage   bool
	isSetParent bool
}

func readCode(t *tree, root string) *Code {
	var names []string
	for _, name := range t.files {
		if _, isCode := dialects()[strings.ToLower(path.Ext(name))]; isCode && !isVendored(parts(root, name)) {
			names = append(names, name)
		}
	}
	sources, found := make([]*ast.Source, len(names)), make([][]mention, len(names))
	parallel.For(len(names), func(i int) {
		data, _ := t.read(names[i], maxCodeFile) // code that cannot be read excuses nothing
		sources[i] = ast.Decode(t.Display(names[i]), data, "")
		found[i] = scanCode(sources[i].Text, dialects()[strings.ToLower(path.Ext(names[i]))])
	})
	c := &Code{places: map[string][]ast.Place{}, commands: map[string]bool{}, scroll: map[string]bool{}, files: map[string]int{}}
	for i, name := range names {
		if isScroll(name) {
			for _, m := range found[i] {
				c.scroll[m.text] = true
			}
			continue
		}
		c.Files++
		for _, m := range found[i] {
			c.add(sources[i], m)
		}
	}
	return c
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-+0-9.]*l*[sdiuxXv]|\$?\{[^{}]*\}|\$[0-9#]`) })

func (c *Code) add(src *ast.Source, m mention) {
	c.SetsParents = c.SetsParents || m.isSetParent
	if c.commands[command.Lower(m.text)] = true; m.isCommand || m.text == "" {
		return
	}
	if m.isString {
		c.literals = append(c.literals, Literal{ast.Place{Source: src, Span: m.span}, m.text, m.call, m.argument})
	}
	if m.isStorage {
		c.Storages = append(c.Storages, m.text)
	}
	if strings.Contains(m.text, ".") {
		tail := strings.ToLower(pathname.Tail(strings.ReplaceAll(m.text, `\\`, "/")))
		c.files[tail] = cmp.Or(c.files[tail], len(c.files)+1)
	}
	isNew := c.places[m.text] == nil
	c.places[m.text] = append(c.places[m.text], ast.Place{Source: src, Span: m.span})
	if isNew && strings.ContainsAny(m.text, "%{$") && !strings.ContainsAny(m.text, " \\") {
		c.addFormat(m.text)
	}
	// A string may be config or a command, whose words are names too. Those of a message are not.
	first, _, _ := strings.Cut(strings.TrimLeft(m.text, "> "), " ")
	if first = command.Lower(first); strings.ContainsAny(first, "@[.") || first == "set" || first == "get" {
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(m.text, `\n`, " "), func(r rune) bool { return strings.ContainsRune(" @[]=,.", r) }) {
			if word != m.text && path.Ext(m.text) != ".ini" {
				c.places[word] = append(c.places[word], ast.Place{Source: src, Span: m.span})
			}
		}
	}
}

func (c *Code) addFormat(text string) {
	pattern, done, fixed := "^", 0, len(text)
	for _, at := range placeholder().FindAllStringIndex(text, -1) {
		hole := ".+"
		if strings.ContainsAny(text[at[1]-1:at[1]], "diu") {
			hole = `\d+`
		}
		pattern, done, fixed = pattern+regexp.QuoteMeta(text[done:at[0]])+hole, at[1], fixed-(at[1]-at[0])
	}
	// A format that is nearly all holes, such as "%s.png", would excuse every name.
	if format, err := regexp.Compile(pattern + regexp.QuoteMeta(text[done:]) + "$"); err == nil && done > 0 && fixed-len(path.Ext(text)) >= 3 {
		c.formats = append(c.formats, format)
	} else if around := placeholder().Split(text, -1); len(around) > 2 && len(around) < 6 {
		c.joins = append(c.joins, around)
	}
}

func isWordByte(c byte) bool { return c == '_' || c-'0' < 10 || (c|0x20)-'a' < 26 }

func skipPast(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

// scanCode returns the strings, the classes and the commands that macros register.
func scanCode(text string, d dialect) (found []mention) {
	var before, twoBefore string // the last two words
	storageUntil := -1
	calls := []mention{{}}
	for i := 0; i < len(text); {
		switch c, rest := text[i], text[i:]; {
		case c <= ' ':
			i++
		case isWordByte(c):
			start := i
			for i < len(text) && isWordByte(text[i]) {
				i++
			}
			m := mention{text: text[start:i], span: ast.Span{Start: start, End: i}}
			switch {
			case before == "class" || before == "struct" || strings.HasSuffix(before, "BindObject") || before == "orxCOMMAND_REGISTER":
				found = append(found, m)
			case twoBefore == "orxCOMMAND_REGISTER_CORE_COMMAND":
				found = append(found, mention{text: before + "." + m.text, isCommand: true})
			case strings.HasSuffix(m.text, "arent"):
				if call := strings.ToLower(strings.ReplaceAll(before+m.text, "_", "")); strings.HasSuffix(call, "configsetparent") {
					found = append(found, mention{isSetParent: true})
				}
			case strings.HasSuffix(m.text, "torage"):
				storageUntil = skipPast(text[:min(len(text), i+200)], i, "\n")
			}
			before, twoBefore = m.text, before
		case d.open != "" && strings.HasPrefix(rest, d.open):
			i = skipPast(text, i+len(d.open), d.close)
		case d.line != "" && strings.HasPrefix(rest, d.line):
			for i < len(text) && text[i] != '\n' && text[i] != '\r' {
				i++
			}
		case d.line == "#" && d.open == "" && strings.HasPrefix(rest, `"""`): // a docstring
			i = skipPast(text, i+3, `"""`)
		case strings.HasPrefix(rest, `'"'`):
			i += 3
		case strings.IndexByte(d.quotes, c) >= 0:
			start := i + 1
			for i++; i < len(text) && text[i] != c && text[i] != '\n'; i++ {
				if text[i] == '\\' && i+1 < len(text) {
					i++
				}
			}
			if i > start && before != "include" {
				found = append(found, mention{text: text[start:i], span: ast.Span{Start: start, End: i}, isStorage: start < storageUntil, isString: true, call: calls[len(calls)-1].call, argument: calls[len(calls)-1].argument})
			}
			i++
		case c == '(':
			calls = append(calls, mention{call: before})
			i++
		case c == ')' && len(calls) > 1:
			calls = calls[:len(calls)-1]
			i++
		case c == ',' && len(calls) > 1:
			calls[len(calls)-1].argument++
			i++
		default:
			i++
		}
	}
	return found
}
