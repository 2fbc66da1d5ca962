package ignore

import (
	"regexp"
	"strings"
	"sync"
)

// A pattern is one line of an ignore file.
type pattern struct {
	negated, foldersOnly bool
	// literals are texts that every matching path has. They rule out most paths before the expression is compiled.
	literals   []string
	expression func() *regexp.Regexp // nil for a malformed pattern, which matches nothing
}

// parsePattern reads a line as gitignore(5) describes it. It returns nil for a comment or an empty line.
func parsePattern(line string) *pattern {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		trimmed += " "
	}
	if trimmed == "" || trimmed[0] == '#' {
		return nil
	}
	p := &pattern{}
	glob := strings.ToValidUTF8(trimmed, "?")
	glob, p.negated = strings.CutPrefix(glob, "!")
	glob, p.foldersOnly = strings.CutSuffix(glob, "/")
	start := "(?s)^"
	if !strings.Contains(glob, "/") {
		start = "(?s)(?:^|/)"
	}
	body, wellFormed := p.translate(strings.TrimPrefix(glob, "/"))
	if !wellFormed {
		return nil
	}
	p.expression = sync.OnceValue(func() *regexp.Regexp {
		compiled, _ := regexp.Compile(start + body + "$")
		return compiled
	})
	return p
}

// translate returns the regular expression of a glob, and notes its literals.
func (p *pattern) translate(glob string) (expression string, wellFormed bool) {
	var out, literal strings.Builder
	wildcard := func(text string) {
		if literal.Len() > 0 {
			p.literals = append(p.literals, literal.String())
			out.WriteString(regexp.QuoteMeta(literal.String()))
			literal.Reset()
		}
		out.WriteString(text)
	}
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '\\':
			i++
			if i == len(glob) {
				return "", false
			}
			literal.WriteByte(glob[i])
		case '?':
			wildcard("[^/]")
		case '[':
			class, length := translateClass(glob[i:])
			if length == 0 {
				return "", false
			}
			wildcard(class)
			i += length - 1
		case '*':
			rest := strings.TrimLeft(glob[i:], "*")
			stars := len(glob) - i - len(rest)
			crossesFolders := stars > 1 && (i == 0 || glob[i-1] == '/')
			i += stars - 1
			switch {
			case crossesFolders && rest == "":
				wildcard(".+")
			case crossesFolders && rest[0] == '/':
				wildcard("(?:.*/)?")
				i++
			default:
				wildcard("[^/]*")
			}
		default:
			literal.WriteByte(glob[i])
		}
	}
	wildcard("")
	return out.String(), glob != ""
}

// translateClass translates the [...] that starts glob, and returns its length there, or 0 if it does not end.
func translateClass(glob string) (class string, length int) {
	class, first := "[", 1
	if strings.HasPrefix(glob, "[!") || strings.HasPrefix(glob, "[^") {
		class, first = "[^/", 2
	}
	for i := first; i < len(glob); i++ {
		c := glob[i]
		name, _, closed := strings.Cut(glob[i:], ":]")
		switch {
		case c == ']' && i > first:
			return class + "]", i + 1
		case closed && strings.HasPrefix(name, "[:"):
			class += name + ":]"
			i += len(name) + 1
		case c == '\\' && i+1 < len(glob):
			i++
			class += strings.ReplaceAll(regexp.QuoteMeta(glob[i:i+1]), "-", `\-`)
		case c == '-' && i == first:
			class += `\-`
		default:
			class += regexp.QuoteMeta(glob[i : i+1])
		}
	}
	return "", 0
}

func (p *pattern) matches(name string, isDir bool) bool {
	if p.foldersOnly && !isDir {
		return false
	}
	for _, literal := range p.literals {
		if !strings.Contains(name, literal) {
			return false
		}
	}
	expression := p.expression()
	return expression != nil && expression.MatchString(name)
}

// Patterns are the lines of one ignore file. They are safe for concurrent use, and nil has none.
type Patterns struct {
	all []*pattern
	// A pattern is filed under three bytes of one of its literals, so a path is tried against few of them.
	byTrigram map[uint32][]int
	unfiled   []int
}

// Parse reads the lines of an ignore file.
func Parse(lines []string) *Patterns {
	set := &Patterns{byTrigram: map[uint32][]int{}}
	for _, line := range lines {
		if p := parsePattern(line); p != nil {
			set.add(p)
		}
	}
	if len(set.all) == 0 {
		return nil
	}
	return set
}

func trigramAt(text string, i int) uint32 {
	return uint32(text[i])<<16 | uint32(text[i+1])<<8 | uint32(text[i+2])
}

func (s *Patterns) add(p *pattern) {
	number := len(s.all)
	s.all = append(s.all, p)
	var rarest uint32
	for _, literal := range p.literals {
		for i := range len(literal) - 2 {
			if t := trigramAt(literal, i); rarest == 0 || len(s.byTrigram[t]) < len(s.byTrigram[rarest]) {
				rarest = t
			}
		}
	}
	if rarest == 0 {
		s.unfiled = append(s.unfiled, number)
	} else {
		s.byTrigram[rarest] = append(s.byTrigram[rarest], number)
	}
}

// decide returns what the last pattern that matches a relative path says of it, if there is one.
func (s *Patterns) decide(name string, isDir bool) (ignored, decided bool) {
	if s == nil {
		return false, false
	}
	last := -1
	try := func(numbers []int) {
		for _, number := range numbers {
			if number > last && s.all[number].matches(name, isDir) {
				last = number
			}
		}
	}
	try(s.unfiled)
	for i := range len(name) - 2 {
		try(s.byTrigram[trigramAt(name, i)])
	}
	return last >= 0 && !s.all[last].negated, last >= 0
}

// Excludes reports whether the patterns match a file or a folder above it. Unlike in git, a pattern with ! can
// take a file back out of a folder that is matched. The path is relative to the folder of the patterns.
func (s *Patterns) Excludes(name string) bool {
	for isDir := false; s != nil; isDir = true {
		if ignored, decided := s.decide(name, isDir); decided {
			return ignored
		}
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			break
		}
		name = name[:slash]
	}
	return false
}
