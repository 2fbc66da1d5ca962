// Package suggest finds the name that a misspelt one was meant to be.
//
// An [Index] compares a name only with those of about its length, and rules most of them out by their letters
// before it computes an edit distance.
package suggest

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxWork bounds the comparisons of one Index, so that very many misspelt names take time in step with their number.
// Once it is spent, only names within one edit are found, through a table.
const maxWork = 10_000_000

// An Index holds the names to choose from. It is safe for concurrent use.
type Index struct {
	byLength map[int][]candidate
	byFolded map[string]string
	mu       sync.Mutex
	answers  map[string]Match
	spent    int
	// byShortened has each name under itself and under what dropping a byte leaves.
	// Two names one edit apart meet there.
	byShortened map[string][]*candidate
}

type candidate struct {
	name, folded string
	letters      uint64
}

// A Match is a name, and the number of edits that lead to it. Letter case and blanks at the ends count for none.
type Match struct {
	Name  string
	Edits int
}

// New indexes names. Of two that are equally near, the earlier one wins.
func New(names iter.Seq[string]) *Index {
	x := &Index{byLength: map[int][]candidate{}, byFolded: map[string]string{}, answers: map[string]Match{}}
	for name := range names {
		folded := fold(name)
		if _, seen := x.byFolded[folded]; !seen {
			x.byFolded[folded] = name
			x.byLength[len(folded)] = append(x.byLength[len(folded)], candidate{name, folded, letters(folded)})
		}
	}
	return x
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// letters returns the set of a text's bytes, in which several may share a bit.
func letters(text string) (set uint64) {
	for i := range len(text) {
		set |= 1 << (text[i] % 64)
	}
	return set
}

// Nearest returns the name closest to wrong: within one edit, or two if wrong is longer than five bytes.
// Its Name is "" if there is none.
func (x *Index) Nearest(wrong string) Match { return x.NearestBut(wrong, wrong) }

// NearestBut is Nearest, without one name that cannot be meant.
func (x *Index) NearestBut(wrong, except string) Match {
	folded := fold(wrong)
	if name, found := x.byFolded[folded]; found && name != wrong && name != except {
		return Match{Name: name}
	}
	if len(x.byFolded) <= fewNames && !x.mayBeNear(folded) {
		return Match{}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	best, known := x.answers[folded]
	if !known {
		best = x.search(folded, "")
		x.answers[folded] = best
	}
	if best.Name == except && except != "" {
		return x.search(folded, except)
	}
	return best
}

// Among fewNames names, ruling all of them out is quicker than remembering an answer.
const fewNames = 64

func (x *Index) mayBeNear(folded string) bool {
	set := letters(folded)
	for length := len(folded) - 2; length <= len(folded)+2; length++ {
		if slices.ContainsFunc(x.byLength[length], func(c candidate) bool { return c.leastEdits(set) <= 2 }) {
			return true
		}
	}
	return false
}

// leastEdits is a lower bound from the letters that only one of two names has.
func (c candidate) leastEdits(letters uint64) int {
	return max(bits.OnesCount64(letters&^c.letters), bits.OnesCount64(c.letters&^letters))
}

func (x *Index) search(folded, except string) Match {
	allowed := 2
	if len(folded) <= 5 {
		allowed = min(1, len(folded)/2)
	}
	if x.spent > maxWork && allowed > 0 {
		return x.oneEditAway(folded, except)
	}
	best := Match{Edits: allowed + 1}
	set := letters(folded)
	// A dropped letter is the commonest typo, so longer names come first.
	for _, longer := range [...]int{1, 0, -1, 2, -2} {
		for _, c := range x.byLength[len(folded)+longer] {
			x.spent++
			if best.Edits <= max(1, longer, -longer) {
				break
			}
			if c.leastEdits(set) >= best.Edits {
				continue
			}
			x.spent += len(folded) * len(folded)
			if edits := Distance(folded, c.folded); edits > 0 && edits < best.Edits && c.name != except {
				best = Match{c.name, edits}
			}
		}
	}
	if best.Name == "" {
		return Match{}
	}
	return best
}

// shortened yields a text, and what dropping each byte leaves if it is short enough to be typed.
func shortened(text string) iter.Seq[string] {
	const longest = 64
	return func(yield func(string) bool) {
		goOn := yield(text)
		for i := 0; goOn && i < len(text) && len(text) <= longest; i++ {
			goOn = yield(text[:i] + text[i+1:])
		}
	}
}

func (x *Index) oneEditAway(folded, except string) Match {
	if x.byShortened == nil {
		x.byShortened = map[string][]*candidate{}
		for _, length := range slices.Sorted(maps.Keys(x.byLength)) {
			for i := range x.byLength[length] {
				c := &x.byLength[length][i]
				for key := range shortened(c.folded) {
					x.byShortened[key] = append(x.byShortened[key], c)
				}
			}
		}
	}
	for key := range shortened(folded) {
		for _, c := range x.byShortened[key] {
			if c.name != except && Distance(folded, c.folded) == 1 {
				return Match{c.name, 1}
			}
		}
	}
	return Match{}
}

// Distance counts the edits from a to b. Two neighbours swapped are one edit.
func Distance(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] && a[0] < utf8.RuneSelf {
		a, b = a[1:], b[1:]
	}
	if differByFirstSwap(a, b) {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

// differByFirstSwap reports whether swapping the first two bytes of one text gives the other.
func differByFirstSwap(a, b string) bool {
	if len(a) < 2 || len(a) != len(b) {
		return false
	}
	return a[0] != b[0] && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// Advice returns `; did you mean "Name"?`, or "" for no match.
func (m Match) Advice() string {
	if m.Name == "" {
		return ""
	}
	return `; did you mean "` + m.Name + `"?`
}

// Of indexes a slice of names.
func Of[T ~string](names []T) *Index {
	return New(func(yield func(string) bool) {
		for _, name := range names {
			if !yield(string(name)) {
				return
			}
		}
	})
}

// OfNamed indexes the names of things, such as sections.
func OfNamed[T interface{ Name() string }](things iter.Seq[T]) *Index {
	return New(func(yield func(string) bool) {
		for thing := range things {
			if !yield(thing.Name()) {
				return
			}
		}
	})
}

// Containing returns the shortest name that starts or ends with wrong, as when a prefix was forgotten.
func (x *Index) Containing(wrong, except string) Match {
	const shortest, mostExtra, costOfAffixTest = 4, 8, 4
	folded := fold(wrong)
	x.mu.Lock()
	defer x.mu.Unlock()
	for extra := 1; extra <= mostExtra && len(folded) >= shortest; extra++ {
		for _, c := range x.byLength[len(folded)+extra] {
			x.spent += costOfAffixTest
			if x.spent > maxWork {
				return Match{}
			}
			if (strings.HasSuffix(c.folded, folded) || strings.HasPrefix(c.folded, folded)) && c.name != except {
				return Match{c.name, extra}
			}
		}
	}
	return Match{}
}
