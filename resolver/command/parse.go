package command

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// orx fills in < and &Name as text, and only then splits a command's arguments. So a line is parsed as far as
// it has a fixed shape: into its commands, and the text of each into literal parts and parts to fill in.

// A pendingCall is the rest of a line, from the start of a command. It is parsed only when
// the command is about to run, because the one before it may have defined an alias.
type pendingCall struct {
	text   string
	parsed *parsedCall
}

// A parsedCall is one command of a line. It holds for one set of commands.
type parsedCall struct {
	set      *Set
	name     string
	command  *Command // nil if there is none of that name
	pushes   int
	variable string
	parts    []part
	next     *pendingCall // nil nested the end of the line
}

type part struct {
	kind     partKind
	inQuotes bool
	text     string // a literal, or the name of a variable
	// section and key are those of a variable that is written out as Section.Key, and otherwise empty.
	section, key string
}

type partKind uint8

const (
	literalPart  partKind = iota
	popPart               // <
	variablePart          // &Name
	objectPart            // ^
)

func newPendingCall(text string) *pendingCall {
	text = value.SkipBlanks(text)
	if text == "" {
		return nil
	}
	return &pendingCall{text: text}
}

func (p *pendingCall) parse(set *Set) *parsedCall {
	if p.parsed == nil || p.parsed.set != set {
		p.parsed = parseCall(p.text, set)
	}
	return p.parsed
}

func parseCall(line string, set *Set) *parsedCall {
	head := readHead(line, 0)
	c := &parsedCall{set: set, name: head.Name.Of(line), pushes: head.Pushes, variable: head.Variable.Of(line)}
	var aliasArgs []string
	c.command, aliasArgs = set.Find(c.name)
	if c.command == nil { // orx gives up on the rest of the line
		return c
	}
	var nested nesting
	var rest string
	for i, text := range append(aliasArgs, line[head.Name.End:]) {
		if i > 0 && text != "" {
			c.addLiteral(" ")
		}
		rest = c.addParts(text, &nested)
	}
	c.next = newPendingCall(rest)
	return c
}

// addParts splits text up to the end of one command, and returns what follows that.
func (c *parsedCall) addParts(text string, nested *nesting) (rest string) {
	start := 0 // of the literal text that has not been added yet
	for i := 0; i < len(text); i++ {
		if nested.endsCommand(text[i]) {
			c.addLiteral(text[start:i])
			return text[i+1:]
		}
		if text[i] != '<' && text[i] != '^' && text[i] != '&' {
			continue
		}
		c.addLiteral(text[start:i])
		p := part{inQuotes: nested.inQuotes}
		switch {
		case text[i] == '<':
			p.kind = popPart
		case text[i] == '^':
			p.kind = objectPart
		case strings.HasPrefix(text[i:], "&&"):
			p.text = "&"
			i++
		default:
			name := variableAt(text, i+1)
			p.setVariable(name.Of(text))
			i = name.End - 1
		}
		c.parts = append(c.parts, p)
		start = i + 1
	}
	c.addLiteral(text[start:])
	return ""
}

func (p *part) setVariable(name string) {
	p.kind = variablePart
	p.text = name
	if section, key, dotted := strings.Cut(name, "."); dotted && !strings.ContainsAny(name, "<@^") {
		p.section, p.key = section, key
	}
}

func (c *parsedCall) addLiteral(text string) {
	if text != "" {
		c.parts = append(c.parts, part{kind: literalPart, text: text})
	}
}
