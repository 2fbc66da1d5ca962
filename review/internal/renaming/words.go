package renaming

import (
	"cmp"
	"iter"
	"strings"
)

const separators = " \t\r\n,.:@\"()%<>&!$=^"

// words splits a text into words and single separators. A text that is one of the names is one word, whatever blanks
// or dots it has.
func words(text string, names map[string]string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if _, isName := names[text]; isName {
			yield(text)
			return
		}
		for text != "" {
			length := wordLength(text)
			if !yield(text[:length]) {
				return
			}
			text = text[length:]
		}
	}
}

func wordLength(text string) int {
	end := strings.IndexAny(text, separators)
	switch {
	case end < 0:
		return len(text)
	case end > 1 && strings.HasPrefix(text[end-1:], "->"): // The arrow of an animation's links is no part of its name.
		return end - 1
	}
	return max(end, 1)
}

// replaceWords replaces each word that names has. It also returns the first such word, or "".
func replaceWords(text string, names map[string]string) (result, first string) {
	var out strings.Builder
	for word := range words(text, names) {
		if replacement, found := names[word]; found {
			first = cmp.Or(first, word)
			word = replacement
		}
		out.WriteString(word)
	}
	return out.String(), first
}

// equalExceptNames reports whether b is a with some of its names replaced, and returns the first that is.
// Not all need to be: a rename of Hero leaves Hero.png as it is.
func equalExceptNames(a, b string, names map[string]string) (first string, isEqual bool) {
	if a == b {
		return "", true
	}
	for word := range words(a, names) {
		replacement, isName := names[word]
		isReplaced := isName && strings.HasPrefix(b, replacement)
		isKept := strings.HasPrefix(b, word)
		switch {
		case isReplaced && (!isKept || len(replacement) > len(word)): // If both fit, the longer one is meant.
			first = cmp.Or(first, word)
			b = b[len(replacement):]
		case isKept:
			b = b[len(word):]
		default:
			return "", false
		}
	}
	return first, b == ""
}
