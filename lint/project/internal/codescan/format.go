package codescan

import (
	"path"
	"strings"
)

// A Format is a string with placeholders, such as "Level%d" or "${name}Icon". Its last piece has no placeholder.
type Format []piece

// A piece is some literal text and the placeholder after it.
type piece struct {
	text        string
	placeholder placeholder
}

// A placeholder says what may stand in its place: one or more characters of some class.
type placeholder uint8

const (
	noPlaceholder placeholder = iota
	anyText
	digits
)

func (p placeholder) accepts(c byte) bool {
	return p == anyText || p == digits && '0' <= c && c <= '9'
}

const (
	// maxFormatLength is the length of the longest string that is taken for the format of a name.
	maxFormatLength = 256
	// minLiteralLength is how much literal text a format needs to be specific.
	minLiteralLength = 3
	// maxJoinedWords and maxJoinedLength bound the ways of splitting a name that [Format.Joins] tries.
	maxJoinedWords  = 4
	maxJoinedLength = 80
	minWordLength   = 2
)

// ParseFormat returns the format that a string is. It returns nil if the string has no placeholder, or if it has a
// blank or an escape, as a message does.
func ParseFormat(text string) Format {
	if len(text) > maxFormatLength || !strings.ContainsAny(text, "%{$") || strings.ContainsAny(text, ` \`) {
		return nil
	}
	var format Format
	literalStart := 0
	for i := 0; i < len(text); {
		kind, length := placeholderAt(text[i:])
		if kind == noPlaceholder {
			i++
			continue
		}
		format = append(format, piece{text[literalStart:i], kind})
		i += length
		literalStart = i
	}
	if format == nil {
		return nil
	}
	return append(format, piece{text: text[literalStart:]})
}

// placeholderAt reads the placeholder that starts a text: printf's, {name}, ${name}, $1 or $#.
func placeholderAt(text string) (kind placeholder, length int) {
	switch {
	case text[0] == '%':
		return printfPlaceholder(text)
	case text[0] == '{' || strings.HasPrefix(text, "${"):
		_, inside, _ := strings.Cut(text, "{")
		name, rest, closes := strings.Cut(inside, "}")
		if closes && !strings.Contains(name, "{") {
			return anyText, len(text) - len(rest)
		}
	case text[0] == '$' && len(text) > 1 && strings.Contains("0123456789#", text[1:2]):
		return anyText, 2
	}
	return noPlaceholder, 0
}

func printfPlaceholder(text string) (kind placeholder, length int) {
	afterWidth := strings.TrimLeft(text[1:], "-+0123456789.")
	fromVerb := strings.TrimLeft(afterWidth, "l")
	if fromVerb == "" {
		return noPlaceholder, 0
	}
	length = len(text) - len(fromVerb) + 1
	switch fromVerb[0] {
	case 'd', 'i', 'u':
		return digits, length
	case 's', 'x', 'X', 'v':
		return anyText, length
	}
	return noPlaceholder, 0
}

func (f Format) prefix() string { return f[0].text }
func (f Format) suffix() string { return f[len(f)-1].text }

// isSpecific reports whether a format has enough literal text to tell names by. "%s.png" would match every image.
func (f Format) isSpecific() bool {
	length := 0
	for _, p := range f {
		length += len(p.text)
	}
	return length-len(path.Ext(f.suffix())) >= minLiteralLength
}

// Matches reports whether a format is specific, and can produce a name.
func (f Format) Matches(name string) bool {
	if !strings.HasPrefix(name, f.prefix()) || !strings.HasSuffix(name, f.suffix()) || !f.isSpecific() {
		return false
	}
	// canEnd[i] is whether the pieces so far can produce name[:i].
	canEnd := make([]bool, len(name)+1)
	canEnd[0] = true
	next := make([]bool, len(name)+1)
	for _, p := range f {
		p.extend(name, canEnd, next)
		canEnd, next = next, canEnd
	}
	return canEnd[len(name)]
}

// extend sets canEnd[i] if the piece can produce name[start:i] for some start that is set in canStart.
func (p piece) extend(name string, canStart, canEnd []bool) {
	inPlaceholder := false
	for i := range canEnd {
		endsText := strings.HasSuffix(name[:i], p.text) && canStart[i-len(p.text)]
		if p.placeholder == noPlaceholder {
			canEnd[i] = endsText
			continue
		}
		canEnd[i] = inPlaceholder && p.placeholder.accepts(name[i-1])
		inPlaceholder = canEnd[i] || endsText
	}
}

// isJoiner reports whether a format is little but a few placeholders, as "%s%s" and "%s_%s" are.
func (f Format) isJoiner() bool {
	placeholders := len(f) - 1
	return placeholders > 1 && placeholders <= maxJoinedWords && !f.isSpecific()
}

// Joins reports whether a format such as "%s%s" can produce a name from known words.
func (f Format) Joins(name string, isKnown func(word string) bool) bool {
	mayFit := len(name) <= maxJoinedLength && strings.HasSuffix(name, f.suffix())
	return mayFit && f.isJoiner() && f.joins(name, isKnown)
}

func (f Format) joins(name string, isKnown func(word string) bool) bool {
	rest, found := strings.CutPrefix(name, f.prefix())
	if !found {
		return false
	}
	if len(f) == 1 {
		return rest == ""
	}
	for end := minWordLength; end <= len(rest); end++ {
		if isKnown(rest[:end]) && f[1:].joins(rest[end:], isKnown) {
			return true
		}
	}
	return false
}
