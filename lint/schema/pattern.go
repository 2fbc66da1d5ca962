package schema

import (
	"slices"
	"strings"
)

// A pattern is a name in which one * may stand for any text that is not empty.
type pattern struct {
	prefix, suffix string
	hasStar        bool
}

func parsePattern(text string) pattern {
	prefix, suffix, hasStar := strings.Cut(text, "*")
	return pattern{prefix, suffix, hasStar}
}

func (p pattern) matches(name string) bool {
	if !p.hasStar {
		return name == p.prefix
	}
	isLongEnough := len(name) > len(p.prefix)+len(p.suffix)
	return isLongEnough && strings.HasPrefix(name, p.prefix) && strings.HasSuffix(name, p.suffix)
}

// MatchAny reports whether name fits any of the patterns, in each of which one * stands for any text.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(text string) bool { return parsePattern(text).matches(name) })
}
