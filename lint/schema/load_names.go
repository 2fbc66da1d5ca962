package schema

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// readNamespace reads a line of [Namespaces].
func (l *loader) readNamespace(name string, v resolver.Value) (err error) {
	if len(l.Namespaces) == maxNamespaces {
		return fmt.Errorf("a schema may have %d namespaces", maxNamespaces)
	}
	namespace := &Namespace{Name: name, Index: len(l.Namespaces)}
	l.Namespaces = append(l.Namespaces, namespace)
	namespace.About, err = readDescription(v, 0, namespace.readTag)
	return err
}

func (n *Namespace) readTag(tag, argument string) (known bool, err error) {
	switch tag {
	case "ends":
		n.Ends = argument
	case "otherwise":
		n.Otherwise = argument
	default:
		return false, nil
	}
	return true, nil
}

const (
	// maxWords is how many words all lists may have together. One word with two ranges can stand for a million.
	maxWords = 200_000
	// maxRanges is how many ranges of one word are expanded, and maxRangeDigits the length of their bounds.
	maxRanges      = 2
	maxRangeDigits = 3
)

// readWords reads a line of [Words].
func (l *loader) readWords(name string, v resolver.Value) error {
	var words []string
	for item := range v.Items() {
		words = appendExpanded(words, item.Raw(), maxRanges, maxWords-l.wordCount)
	}
	l.wordCount += len(words)
	l.words[name] = words
	if l.wordCount > maxWords {
		return fmt.Errorf("the lists of [Words] may have %d words in all", maxWords)
	}
	return nil
}

// appendExpanded appends the words that a pattern such as F{1..3} stands for, with that many ranges expanded.
// It stops once there are more words than limit.
func appendExpanded(words []string, pattern string, ranges, limit int) []string {
	r, found := findRange(pattern)
	if !found || ranges == 0 {
		return append(words, pattern)
	}
	for number := r.first; number <= r.last && len(words) <= limit; number++ {
		words = appendExpanded(words, r.before+strconv.Itoa(number)+r.after, ranges-1, limit)
	}
	return words
}

// A wordRange is a word that is cut at its first {first..last}.
type wordRange struct {
	before, after string
	first, last   int
}

func findRange(word string) (wordRange, bool) {
	for start := range len(word) {
		if word[start] != '{' {
			continue
		}
		inside, after, closes := strings.Cut(word[start+1:], "}")
		firstText, lastText, _ := strings.Cut(inside, "..")
		first, hasFirst := parseBound(firstText)
		last, hasLast := parseBound(lastText)
		if closes && hasFirst && hasLast {
			return wordRange{before: word[:start], after: after, first: first, last: last}, true
		}
	}
	return wordRange{}, false
}

func parseBound(text string) (number int, ok bool) {
	if len(text) > maxRangeDigits {
		return 0, false
	}
	bound, err := strconv.ParseUint(text, 10, 16)
	return int(bound), err == nil
}
