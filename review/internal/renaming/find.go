package renaming

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// Find returns the known renames, and those that it finds among some removed and some added sections.
//
// It first pairs sections that are equal except for names. Of the rest, it pairs two if they have the same parent,
// at least half of the keys of each have the same value in the other, and neither is as close to a third section.
func Find(before, after *resolver.Cursor, removed, added []string, known Names) Names {
	if len(removed) == 0 || len(added) == 0 {
		return known
	}
	// A section may name others that are renamed too, so all such names are masked before sections are compared.
	masks := map[string]string{}
	for _, name := range slices.Concat(removed, added) {
		masks[name] = mask
	}
	for oldName, newName := range known.New {
		masks[oldName] = mask
		masks[newName] = mask
	}
	found := Names{New: map[string]string{}, Old: map[string]string{}}
	maps.Copy(found.New, known.New)
	maps.Copy(found.Old, known.Old)

	oldSections := summarizeAll(before, removed, masks)
	newSections := summarizeAll(after, added, masks)
	found.pairEqual(unpaired(oldSections, found.New), unpaired(newSections, found.Old))
	found.pairSimilar(unpaired(oldSections, found.New), unpaired(newSections, found.Old))
	return found
}

// These control characters do not occur in config that people write.
const (
	mask           = "\x01" // stands for any name that may have changed
	itemSeparator  = "\x02"
	entrySeparator = "\x03"
)

// A summary is a section's own contents, with the names masked.
type summary struct {
	name, parent string
	// entries has a text for each own key with its items, sorted.
	entries []string
}

func summarizeAll(c *resolver.Cursor, names []string, masks map[string]string) (summaries []*summary) {
	masked := func(text string) string {
		text, _ = replaceWords(text, masks)
		return text
	}
	for _, name := range names {
		section := c.Section(name)
		s := &summary{name: name, parent: masked(section.Parent())}
		for key := range section.OwnKeys() {
			parts := []string{masked(key)}
			for item := range section.Value(key).Items() {
				parts = append(parts, masked(item.Raw()))
			}
			s.entries = append(s.entries, strings.Join(parts, itemSeparator))
		}
		slices.Sort(s.entries)
		summaries = append(summaries, s)
	}
	return summaries
}

func unpaired(sections []*summary, paired map[string]string) []*summary {
	return slices.DeleteFunc(slices.Clone(sections), func(s *summary) bool { return paired[s.name] != "" })
}

func (n Names) add(oldName, newName string) {
	n.New[oldName] = newName
	n.Old[newName] = oldName
}

// pairEqual pairs sections with equal summaries. If there are several, it pairs them in order.
func (n Names) pairEqual(oldSections, newSections []*summary) {
	contents := func(s *summary) string { return s.parent + entrySeparator + strings.Join(s.entries, entrySeparator) }
	byContents := map[string][]string{}
	for _, s := range newSections {
		key := contents(s)
		byContents[key] = append(byContents[key], s.name)
	}
	for _, s := range oldSections {
		key := contents(s)
		if equal := byContents[key]; len(equal) > 0 {
			n.add(s.name, equal[0])
			byContents[key] = equal[1:]
		}
	}
}

// pairSimilar pairs sections of which each is the closest to the other.
func (n Names) pairSimilar(oldSections, newSections []*summary) {
	closestNew := closestMatches(oldSections, newSections)
	closestOld := closestMatches(newSections, oldSections)
	for _, s := range oldSections {
		if match := closestNew[s]; match != nil && closestOld[match] == s {
			n.add(s.name, match.name)
		}
	}
}

// maxCandidates is how many sections may share an entry that suggests a match. A more common entry tells little, and
// following it would compare each section with every other.
const maxCandidates = 8

// closestMatches returns, for each section, the candidate that is more similar to it than any other is.
func closestMatches(sections, candidates []*summary) map[*summary]*summary {
	byEntry := map[string][]*summary{}
	for _, candidate := range candidates {
		for _, entry := range candidate.entries {
			byEntry[entry] = append(byEntry[entry], candidate)
		}
	}
	matches := map[*summary]*summary{}
	for _, s := range sections {
		scores := map[*summary]float64{}
		for _, entry := range s.entries {
			if len(byEntry[entry]) > maxCandidates {
				continue
			}
			for _, candidate := range byEntry[entry] {
				if _, isScored := scores[candidate]; !isScored && candidate.parent == s.parent {
					scores[candidate] = similarity(s, candidate)
				}
			}
		}
		matches[s] = soleBest(scores)
	}
	return matches
}

// similarity returns the share of the larger section's entries that the other has too.
func similarity(a, b *summary) float64 {
	if len(a.entries) > len(b.entries) {
		a, b = b, a
	}
	shared := 0
	for _, entry := range a.entries {
		if _, found := slices.BinarySearch(b.entries, entry); found {
			shared++
		}
	}
	return float64(shared) / float64(len(b.entries))
}

// soleBest returns the section with the highest similarity. It returns nil if that is too low, or if there is a tie.
func soleBest(scores map[*summary]float64) (best *summary) {
	const minSimilarity = 0.5
	bestScore := 0.0
	for s, score := range scores {
		switch {
		case score > bestScore:
			best = s
			bestScore = score
		case score == bestScore:
			best = nil
		}
	}
	if bestScore < minSimilarity {
		return nil
	}
	return best
}
