package command

import (
	"cmp"
	"fmt"
	"strings"
)

// pop appends the top of the stack, in quotes if it must stay one argument.
func (m *Machine) pop(out []byte, inQuotes bool) []byte {
	if len(m.Stack) <= m.line.stackFloor {
		m.line.usedStack = true
	}
	if len(m.Stack) == 0 {
		m.Fail(fmt.Errorf("%w: a < finds the stack empty", ErrArguments))
		return append(out, "STACK"...) // as in orx
	}
	top := m.Stack[len(m.Stack)-1]
	m.Stack = m.Stack[:len(m.Stack)-1]
	return appendArgument(out, top.String(), inQuotes || top.Type != Text)
}

func isOneWord(text string) bool {
	for i := range len(text) {
		if text[i] == ' ' || text[i] == '\t' {
			return false
		}
	}
	return text != ""
}

// appendArgument appends text, in quotes if it needs them to stay one argument, unless bare is set.
func appendArgument(out []byte, text string, bare bool) []byte {
	if bare || isOneWord(text) {
		return append(out, text...)
	}
	out = append(out, '"')
	out = append(out, text...)
	return append(out, '"')
}

// variableName splits "Section.Key", ".Key" or "Key", after filling in any <.
func (m *Machine) variableName(written, object string) (section, key string) {
	section, key, dotted := strings.Cut(written, ".")
	switch {
	case !dotted:
		return VariableSection, m.expandName(written)
	case section == "" || section == "@":
		return m.Host.Section(), m.expandName(key)
	case section == "^" && object == "":
		m.Fail(fmt.Errorf("%w: ^ is an object of the running game", ErrUnavailable))
	case section == "^":
		section = object
	}
	return m.expandName(section), m.expandName(key)
}

func (m *Machine) expandName(written string) string {
	if strings.IndexByte(written, '<') < 0 {
		return written
	}
	var out []byte
	for i := 0; i < len(written) && m.checkLimit(len(out), MaxText, "bytes in a name"); i++ {
		if written[i] == '<' {
			out = m.pop(out, false)
		} else {
			out = append(out, written[i])
		}
	}
	return string(out)
}

// expand returns the text of a command's arguments, with the stack and the variables filled in.
func (m *Machine) expand(parts []part, object string) string {
	if len(parts) == 1 && parts[0].kind == literalPart {
		return parts[0].text
	}
	start := len(m.text)
	for i := 0; i < len(parts) && len(m.text)-start <= MaxText && !m.Stopped(); i++ {
		switch p := &parts[i]; p.kind {
		case literalPart:
			m.text = append(m.text, p.text...)
		case objectPart:
			m.text = append(m.text, cmp.Or(object, "^")...)
		case popPart:
			m.text = m.pop(m.text, p.inQuotes)
		case variablePart:
			section, key := p.section, p.key
			if section == "" {
				section, key = m.variableName(p.text, object)
			}
			text := m.Host.Variable(section, key) // it may run a line, which uses m.text
			m.text = appendArgument(m.text, text, p.inQuotes)
		}
	}
	text := string(m.text[start:])
	m.text = m.text[:start]
	return text
}
