package codescan

import (
	"path"
	"strings"
)

// A Format is a string with holes, such as "Level%d" or "${name}Icon", as its texts and holes in turn.
type Format []piece

type piece struct {
	text string
	hole hole // what follows the text
}

type hole uint8

const (
	noHole hole = iota
	anyText
	digits
)

// maxHoles and maxName bound the ways of splitting a name that are tried.
const (
	maxHoles = 4
	maxName  = 80
)

// ParseFormat returns the format that a string is, or nil if it has no holes or is a message.
func ParseFormat(text string) (f Format) {
	if !strings.ContainsAny(text, "%{$") || strings.ContainsAny(text, ` \`) {
		return nil
	}
	start := 0
	for i := 0; i < len(text); i++ {
		if kind, length := holeAt(text[i:]); kind != noHole {
			f = append(f, piece{text[start:i], kind})
			start, i = i+length, i+length-1
		}
	}
	if f == nil {
		return nil
	}
	return append(f, piece{text: text[start:]})
}

// holeAt reads the placeholder that starts a text: printf's, {name}, ${name}, $1 or $#.
func holeAt(text string) (kind hole, length int) {
	switch {
	case text[0] == '%':
		verb := strings.TrimLeft(strings.TrimLeft(text[1:], "-+0123456789."), "l")
		length = len(text) - len(verb) + 1
		if verb != "" && strings.Contains("diu", verb[:1]) {
			return digits, length
		} else if verb != "" && strings.Contains("sxXv", verb[:1]) {
			return anyText, length
		}
	case text[0] == '{' || strings.HasPrefix(text, "${"):
		inside := strings.IndexByte(text, '{') + 1
		if end := strings.IndexAny(text[inside:], "{}"); end >= 0 && text[inside+end] == '}' {
			return anyText, inside + end + 1
		}
	case text[0] == '$' && len(text) > 1 && strings.Contains("0123456789#", text[1:2]):
		return anyText, 2
	}
	return noHole, 0
}

// isSpecific reports whether a format has enough text to tell names by. "%s.png" would give every name.
func (f Format) isSpecific() bool {
	fixed := -len(path.Ext(f[len(f)-1].text))
	for _, p := range f {
		fixed += len(p.text)
	}
	return fixed >= 3
}

// Gives reports whether a specific format gives a name.
func (f Format) Gives(name string) bool {
	if !strings.HasPrefix(name, f[0].text) || !strings.HasSuffix(name, f[len(f)-1].text) || !f.isSpecific() {
		return false
	}
	// reached[i] is whether the pieces so far can give name[:i].
	reached, next := make([]bool, len(name)+1), make([]bool, len(name)+1)
	reached[0] = true
	for _, p := range f {
		inHole := false
		for i := range next {
			inHole = inHole && (p.hole == anyText || '0' <= name[i-1] && name[i-1] <= '9')
			afterText := strings.HasSuffix(name[:i], p.text) && reached[i-len(p.text)]
			next[i] = inHole || afterText && p.hole == noHole
			inHole = p.hole != noHole && (inHole || afterText)
		}
		reached, next = next, reached
	}
	return reached[len(name)]
}

// Joins reports whether a format that is nearly all holes, such as "%s%s", gives a name from known words.
func (f Format) Joins(name string, known func(word string) bool) bool {
	holes := len(f) - 1
	return 1 < holes && holes <= maxHoles && len(name) <= maxName && !f.isSpecific() && f.joins(name, known)
}

func (f Format) joins(name string, known func(word string) bool) bool {
	rest, found := strings.CutPrefix(name, f[0].text)
	if !found || len(f) == 1 {
		return found && rest == ""
	}
	for end := 2; end <= len(rest); end++ {
		if known(rest[:end]) && f[1:].joins(rest[end:], known) {
			return true
		}
	}
	return false
}
