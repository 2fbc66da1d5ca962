package ignore

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// A pattern is one line of an ignore file.
type pattern struct {
	negated, foldersOnly bool
	// isBareName means that the pattern has no /, so it matches the last element of a path at any depth.
	isBareName bool
	// literals are texts that every matching path has. They rule out most paths before the expression is compiled.
	literals []string
	// expression returns nil for a malformed pattern, which matches nothing.
	expression func() *regexp.Regexp
}

// parsePattern reads a line as gitignore(5) describes it. It returns nil for a line that can match nothing.
func parsePattern(line string) *pattern {
	glob := strings.ToValidUTF8(trimTrailingSpaces(line), "?")
	if glob == "" || glob[0] == '#' {
		return nil
	}
	p := &pattern{}
	glob, p.negated = strings.CutPrefix(glob, "!")
	glob, p.foldersOnly = strings.CutSuffix(glob, "/")
	p.isBareName = !strings.Contains(glob, "/")
	var t translator
	if !t.translate(strings.TrimPrefix(glob, "/")) {
		return nil
	}
	p.literals = t.literals
	source := "(?s)^" + t.expression.String() + "$"
	p.expression = sync.OnceValue(func() *regexp.Regexp {
		compiled, _ := regexp.Compile(source)
		return compiled
	})
	return p
}

// trimTrailingSpaces keeps a space that a backslash escapes.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

func (p *pattern) matches(name string, isDir bool) bool {
	if p.foldersOnly && !isDir {
		return false
	}
	if p.isBareName {
		name = path.Base(name)
	}
	for _, literal := range p.literals {
		if !strings.Contains(name, literal) {
			return false
		}
	}
	expression := p.expression()
	return expression != nil && expression.MatchString(name)
}

// A translator turns a glob into a regular expression, and collects the literal texts between its wildcards.
type translator struct {
	expression strings.Builder
	literals   []string
	pending    []byte // the literal that is being read
}

// translate reports whether the glob is well formed.
func (t *translator) translate(glob string) bool {
	for i := 0; i < len(glob); {
		length := t.translateAt(glob, i)
		if length == 0 {
			return false
		}
		i += length
	}
	t.endLiteral()
	return glob != ""
}

// translateAt translates the character or wildcard at an offset. It returns its length, or 0 if it is malformed.
func (t *translator) translateAt(glob string, offset int) (length int) {
	rest := glob[offset:]
	switch rest[0] {
	case '\\':
		if len(rest) == 1 {
			return 0
		}
		t.pending = append(t.pending, rest[1])
		return 2
	case '?':
		t.addWildcard("[^/]")
		return 1
	case '[':
		class, length := translateClass(rest)
		t.addWildcard(class)
		return length
	case '*':
		startsElement := offset == 0 || glob[offset-1] == '/'
		return t.translateStars(rest, startsElement)
	}
	t.pending = append(t.pending, rest[0])
	return 1
}

// translateStars translates the run of * that starts glob. Only ** as a whole element of the path crosses folders.
func (t *translator) translateStars(glob string, startsElement bool) (length int) {
	rest := strings.TrimLeft(glob, "*")
	stars := len(glob) - len(rest)
	mayCrossFolders := stars > 1 && startsElement
	switch {
	case mayCrossFolders && rest == "":
		t.addWildcard(".+")
	case mayCrossFolders && rest[0] == '/':
		t.addWildcard("(?:.*/)?")
		return stars + 1
	default:
		t.addWildcard("[^/]*")
	}
	return stars
}

func (t *translator) addWildcard(expression string) {
	t.endLiteral()
	t.expression.WriteString(expression)
}

func (t *translator) endLiteral() {
	if len(t.pending) == 0 {
		return
	}
	literal := string(t.pending)
	t.literals = append(t.literals, literal)
	t.expression.WriteString(regexp.QuoteMeta(literal))
	t.pending = t.pending[:0]
}

// translateClass translates the [...] that starts glob, and returns its length there, or 0 if it does not end.
func translateClass(glob string) (expression string, length int) {
	class := []byte("[")
	first := 1
	if strings.HasPrefix(glob, "[!") || strings.HasPrefix(glob, "[^") {
		class = append(class, "^/"...)
		first = 2
	}
	for i := first; i < len(glob); i++ {
		named := namedClassAt(glob[i:])
		switch {
		case glob[i] == ']' && i > first:
			return string(class) + "]", i + 1
		case named != "":
			class = append(class, named...)
			i += len(named) - 1
		case glob[i] == '-' && i > first: // a range
			class = append(class, '-')
		case glob[i] == '\\' && i+1 < len(glob):
			i++
			class = append(class, quoteInClass(glob[i:i+1])...)
		default:
			class = append(class, quoteInClass(glob[i:i+1])...)
		}
	}
	return "", 0
}

// namedClassAt returns the class such as [:digit:] that starts text, or "".
func namedClassAt(text string) string {
	if !strings.HasPrefix(text, "[:") {
		return ""
	}
	text = text[:min(len(text), len("[:xdigit:]"))] // the longest name
	end := strings.Index(text, ":]")
	if end < len("[:") {
		return ""
	}
	return text[:end+len(":]")]
}

func quoteInClass(character string) string {
	if character == "-" {
		return `\-`
	}
	return regexp.QuoteMeta(character)
}
