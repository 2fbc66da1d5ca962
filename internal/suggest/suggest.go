// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

// work bounds the comparisons of one Index, so that very many misspelt names take time in step with their number.
// Once it is spent, only names within one edit are found, through a table.
const work = 10_000_000

// An Index holds the names to choose from. It is safe for concurrent use.
type Index struct {
	byLength map[int][]candidate
	byFolded map[string]string
	mu       sync.Mutex
	answers  map[string]Match
	spent    int
	// byShortened has each name under itself and under what dropping a byte leaves. Two names one edit apart meet there.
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
func (x *Index) NearestBut(wrong, but string) Match {
	folded := fold(wrong)
	if name, found := x.byFolded[folded]; found && name != wrong && name != but {
		return Match{Name: name}
	}
	if len(x.byFolded) <= few && !x.mayBeNear(folded) {
		return Match{}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	best, known := x.answers[folded]
	if !known {
		best = x.search(folded, "")
		x.answers[folded] = best
	}
	if best.Name == but && but != "" {
		return x.search(folded, but)
	}
	return best
}

// Among this few names, ruling all of them out is quicker than remembering an answer.
const few = 64

func (x *Index) mayBeNear(folded string) bool {
	set := letters(folded)
	for length := len(folded) - 2; length <= len(folded)+2; length++ {
		if slices.ContainsFunc(x.byLength[length], func(c candidate) bool { return c.leastEdits(set) <= 2 }) {
			return true
		}
	}
	return false
}

// leastEdits is a bound from the letters that only one of two names has.
func (c candidate) leastEdits(letters uint64) int {
	return max(bits.OnesCount64(letters&^c.letters), bits.OnesCount64(c.letters&^letters))
}

func (x *Index) search(folded, but string) Match {
	allowed := 2
	if len(folded) <= 5 {
		allowed = min(1, len(folded)/2)
	}
	if x.spent > work && allowed > 0 {
		return x.oneEditAway(folded, but)
	}
	best, set := Match{Edits: allowed + 1}, letters(folded)
	// A dropped letter is the commonest slip, so longer names come first.
	for _, longer := range [...]int{1, 0, -1, 2, -2} {
		for _, c := range x.byLength[len(folded)+longer] {
			if x.spent++; best.Edits <= max(1, longer, -longer) {
				break
			}
			if c.leastEdits(set) >= best.Edits {
				continue
			}
			x.spent += len(folded) * len(folded)
			if edits := Distance(folded, c.folded); edits > 0 && edits < best.Edits && c.name != but {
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

func (x *Index) oneEditAway(folded, but string) Match {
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
			if c.name != but && Distance(folded, c.folded) == 1 {
				return Match{c.name, 1}
			}
		}
	}
	return Match{}
}

// Distance counts the edits from a to b. Two neighbours swapped are one edit.
func Distance(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] && a[0] < 0x80 {
		a, b = a[1:], b[1:]
	}
	if len(a) > 1 && len(a) == len(b) && a[0] != b[0] && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:] {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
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
func (x *Index) Containing(wrong, but string) Match {
	const shortest, mostExtra = 4, 8
	folded := fold(wrong)
	x.mu.Lock()
	defer x.mu.Unlock()
	for extra := 1; extra <= mostExtra && len(folded) >= shortest; extra++ {
		for _, c := range x.byLength[len(folded)+extra] {
			if x.spent += 4; x.spent > work {
				return Match{}
			}
			if (strings.HasSuffix(c.folded, folded) || strings.HasPrefix(c.folded, folded)) && c.name != but {
				return Match{c.name, extra}
			}
		}
	}
	return Match{}
}
