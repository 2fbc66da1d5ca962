package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/words"
)

// WriteText writes each cause on a line, with some of its effects below it. For no causes it writes nothing.
func WriteText(w io.Writer, causes []*Cause) error {
	if len(causes) == 0 {
		return nil
	}
	_, err := fmt.Fprintf(w, "%s\n%s.\n", plainText.causeList(causes), summary(causes))
	return err
}

// WriteMarkdown is [WriteText] for a pull request.
func WriteMarkdown(w io.Writer, causes []*Cause) error {
	if len(causes) == 0 {
		_, err := io.WriteString(w, "No resolved value changed.\n")
		return err
	}
	_, err := fmt.Fprintf(w, "**%s**\n\n%s", summary(causes), markdown.causeList(causes))
	return err
}

// These say how many effects of a cause, and how many phrases of a Where, are written out. JSON has them all.
const (
	maxEffectsShown = 10
	maxPhrasesShown = 3
)

// A markup is an output format.
type markup struct {
	// code writes a name or a value from the config so that it stays text.
	code                  func(string) string
	arrow, bullet, indent string
}

var (
	plainText = markup{code: ast.Printable, arrow: "->", indent: "    "}
	markdown  = markup{code: words.Code, arrow: "→", bullet: "- ", indent: "  "}
)

func (m markup) causeList(causes []*Cause) string {
	var out strings.Builder
	for _, c := range causes {
		line, effects := m.causeLine(c)
		if c.Place.Source != nil {
			line = m.place(c) + ": " + line
		}
		out.WriteString(m.bullet + line + "\n")

		prefix := m.indent + m.bullet
		for _, e := range effects[:min(len(effects), maxEffectsShown)] {
			name := m.code(e.Section + "." + e.Key)
			out.WriteString(prefix + name + " " + m.change(e.Before, e.After) + m.where(e.Where) + "\n")
		}
		if len(effects) > maxEffectsShown {
			fmt.Fprintf(&out, "%sand %d more\n", prefix, len(effects)-maxEffectsShown)
		}
	}
	return out.String()
}

func (m markup) place(c *Cause) string {
	at := c.Place.String()
	if fileEditVerbs[c.Edit] != "" {
		at = c.Place.File()
	}
	if c.Revision != "" {
		at = c.Revision + ":" + at
	}
	return m.code(printable.Path(at))
}

// causeLine describes a cause in one line. It also returns the effects which that line does not cover.
func (m markup) causeLine(c *Cause) (line string, uncovered []Effect) {
	// These are sets, because one key may be among the effects twice, with a value for each platform.
	inheritedKeys := map[string]bool{}
	inHeirs := map[keyID]bool{}
	addsOrRemovesSection := c.Edit == SectionAdded || c.Edit == SectionRemoved
	passesToHeirs := c.Edit == Reparented || c.Key != "" && c.Edit != Recomputed
	for _, e := range c.Effects {
		switch {
		case e.Renamed:
		case addsOrRemovesSection && e.fromParent && e.Section == c.Section:
			inheritedKeys[e.Key] = true
		case passesToHeirs && e.Inherited:
			inHeirs[keyID{e.Section, e.Key}] = true
		case !repeatsCause(e, c):
			uncovered = append(uncovered, e)
		}
	}
	line = m.edit(c)
	if len(inheritedKeys) > 0 {
		line += ", with " + words.Count(len(inheritedKeys), "inherited value")
	}
	switch {
	case len(inHeirs) == 0:
	case c.Edit == Reparented:
		line += ", which changes " + words.Count(len(inHeirs), "value") + " in its heirs too"
	default:
		line += ", and so in " + words.Count(len(inHeirs), "heir")
	}
	return line + m.where(c.Where), uncovered
}

// repeatsCause reports whether an effect says no more than the edited line does. That is not so for a reference, or
// for an override that is added or removed.
func repeatsCause(e Effect, c *Cause) bool {
	isEditedKey := e.Section == c.Section && e.Key == c.Key
	return isEditedKey && c.Edit != Recomputed && slices.Equal(e.Before, c.Before) && slices.Equal(e.After, c.After)
}

var fileEditVerbs = map[Edit]string{FileAdded: "added", FileRemoved: "removed", FileChanged: "changed"}

func (m markup) edit(c *Cause) string {
	header := m.code("[" + c.Section + "]")
	key := m.code(c.Section + "." + c.Key)
	switch c.Edit {
	case FileAdded, FileRemoved, FileChanged:
		verb := fileEditVerbs[c.Edit]
		return "this file was " + verb + ", but no game is seen to load it, so what that does is not known"
	case SectionAdded:
		return header + " added"
	case SectionRemoved:
		return header + " removed"
	case SectionRenamed:
		return m.code("["+c.Before[0]+"]") + " renamed to " + header
	case Reparented:
		return "the parent of " + m.code(c.Section) + " " + m.change(c.Before, c.After)
	case Recomputed:
		return key + " computes to something else"
	case Added:
		return key + " added as " + m.value(c.After)
	case Removed:
		return key + " removed, which was " + m.value(c.Before)
	}
	return key + " " + m.change(c.Before, c.After)
}

func (m markup) value(items []string) string {
	if items == nil {
		return "nothing"
	}
	return m.code(explain.Short(items))
}

// change writes an old and a new value. If they have a long start in common, it leaves most of that out.
func (m markup) change(before, after []string) string {
	const contextRunes = 16
	oldText := []rune(strings.Join(before, " # "))
	newText := []rune(strings.Join(after, " # "))
	common := 0
	for common < min(len(oldText), len(newText)) && oldText[common] == newText[common] {
		common++
	}
	if common > 2*contextRunes {
		before = []string{"..." + string(oldText[common-contextRunes:])}
		after = []string{"..." + string(newText[common-contextRunes:])}
	}
	return m.value(before) + " " + m.arrow + " " + m.value(after)
}

// where writes the phrases that end a line. They count as code, since one may hold a path or a condition.
func (m markup) where(phrases []string) string {
	if phrases == nil {
		return ""
	}
	var shown []string
	for _, phrase := range phrases[:min(len(phrases), maxPhrasesShown)] {
		shown = append(shown, m.code(phrase))
	}
	if more := len(phrases) - len(shown); more > 0 {
		shown = append(shown, "in "+words.Count(more, "more way"))
	}
	return " (" + strings.Join(shown, " or ") + ")"
}

// summary returns the totals of a comparison.
func summary(causes []*Cause) string {
	var values, edits, renames, files int
	for _, c := range causes {
		changed := 0
		for _, e := range c.Effects {
			if !e.Renamed {
				changed++
			}
		}
		if changed > 0 {
			values += changed
			edits++
		}
		switch {
		case fileEditVerbs[c.Edit] != "":
			files++
		case c.Edit == SectionRenamed:
			renames++
		}
	}
	var parts []string
	if values > 0 {
		parts = append(parts, words.Count(values, "resolved value")+" changed, by "+words.Count(edits, "edit"))
	}
	if renames > 0 {
		parts = append(parts, words.Count(renames, "section")+" renamed")
	}
	if files > 0 {
		parts = append(parts, words.Count(files, "file")+" not placed")
	}
	return strings.Join(parts, "; ")
}
