package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/words"
)

// How many of a cause's other effects, and of the ways in which it applies, are written out. JSON has them all.
const (
	mostShown     = 10
	mostWaysShown = 3
)

// A markup says how names and values are written, so that they stay text.
type markup struct {
	code           func(string) string
	arrow          string
	bullet, indent string
}

var (
	plainText = markup{ast.Printable, "->", "", "    "}
	markdown  = markup{words.Code, "→", "- ", "  "}
)

// values writes two values, from where they differ if they are too long to show whole.
func (m markup) values(before, after []string) string {
	show := func(items []string) string {
		if items == nil {
			return "nothing"
		}
		return m.code(explain.Short(items))
	}
	const context = 16
	a, b, same := []rune(strings.Join(before, " # ")), []rune(strings.Join(after, " # ")), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > 2*context {
		before, after = []string{"..." + string(a[same-context:])}, []string{"..." + string(b[same-context:])}
	}
	return show(before) + " " + m.arrow + " " + show(after)
}

// where writes the end of a line. A phrase may hold a path or a condition from the config.
func (m markup) where(phrases []string) string {
	if phrases == nil {
		return ""
	}
	var shown []string
	for _, phrase := range phrases[:min(len(phrases), mostWaysShown)] {
		shown = append(shown, m.code(phrase))
	}
	if more := len(phrases) - len(shown); more > 0 {
		shown = append(shown, "in "+words.Count(more, "more way"))
	}
	return " (" + strings.Join(shown, " or ") + ")"
}

// fileEdits words the edits to files that cannot be compared.
var fileEdits = map[Edit]string{FileAdded: "added", FileRemoved: "removed", FileChanged: "changed"}

func (m markup) edit(c *Cause) string {
	name := m.code(c.Section + "." + c.Key)
	switch c.Edit {
	case FileAdded, FileRemoved, FileChanged:
		return "this file was " + fileEdits[c.Edit] + ", but no game is seen to load it, so what that does is not known"
	case SectionAdded:
		return m.code("["+c.Section+"]") + " added"
	case SectionRemoved:
		return m.code("["+c.Section+"]") + " removed"
	case SectionRenamed:
		return m.code("["+c.Before[0]+"]") + " renamed to " + m.code("["+c.Section+"]")
	case Reparented:
		return "the parent of " + m.code(c.Section) + " " + m.values(c.Before, c.After)
	case Recomputed:
		return name + " computes to something else"
	case Added:
		return name + " added as " + m.code(explain.Short(c.After))
	case Removed:
		return name + " removed, which was " + m.code(explain.Short(c.Before))
	}
	return name + " " + m.values(c.Before, c.After)
}

// describe returns a cause in one line, and the effects that the line does not stand for.
func (m markup) describe(c *Cause) (line string, others []Effect) {
	// One key may be here twice, with a value for each platform.
	ofHeirs, inherited := map[[2]string]bool{}, map[string]bool{}
	for _, e := range c.Effects {
		// An override that comes or goes, or a reference, does more than its own line says.
		isEdited := e.Section == c.Section && e.Key == c.Key
		asWritten := isEdited && slices.Equal(e.Before, c.Before) && slices.Equal(e.After, c.After)
		switch {
		case e.Renamed:
		case e.fromParent && e.Section == c.Section && (c.Edit == SectionAdded || c.Edit == SectionRemoved):
			inherited[e.Key] = true
		case e.Inherited && c.Edit != Recomputed && (c.Key != "" || c.Edit == Reparented):
			ofHeirs[[2]string{e.Section, e.Key}] = true
		case !asWritten || c.Edit == Recomputed:
			others = append(others, e)
		}
	}
	line = m.edit(c)
	if len(inherited) > 0 {
		line += ", with " + words.Count(len(inherited), "inherited value")
	}
	heirs := len(ofHeirs)
	if c.Edit == Reparented && heirs > 0 {
		line += ", which changes " + words.Count(heirs, "value") + " in its heirs too"
	} else if heirs > 0 {
		line += ", and so in " + words.Count(heirs, "heir")
	}
	return line + m.where(c.Where), others
}

func (m markup) place(c *Cause) string {
	at := c.Place.String()
	if fileEdits[c.Edit] != "" {
		at = c.Place.File()
	}
	if c.Revision != "" {
		at = c.Revision + ":" + at
	}
	return m.code(ast.PrintablePath(at))
}

func (m markup) write(w io.Writer, causes []*Cause) error {
	var out strings.Builder
	for _, c := range causes {
		line, others := m.describe(c)
		if c.Place.Source != nil {
			line = m.place(c) + ": " + line
		}
		out.WriteString(m.bullet + line + "\n")
		for _, e := range others[:min(len(others), mostShown)] {
			name := m.code(e.Section + "." + e.Key)
			out.WriteString(m.indent + m.bullet + name + " " + m.values(e.Before, e.After) + m.where(e.Where) + "\n")
		}
		if len(others) > mostShown {
			fmt.Fprintf(&out, "%sand %d more\n", m.indent+m.bullet, len(others)-mostShown)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func total(causes []*Cause) string {
	var values, edits, renames, files int
	for _, c := range causes {
		changed := 0
		for _, e := range c.Effects {
			if !e.Renamed {
				changed++
			}
		}
		switch {
		case fileEdits[c.Edit] != "":
			files++
		case c.Edit == SectionRenamed:
			renames++
		}
		values, edits = values+changed, edits+min(changed, 1)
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

// WriteText writes each cause on a line, with some of its effects below it. For no causes it writes nothing.
func WriteText(w io.Writer, causes []*Cause) error {
	if err := plainText.write(w, causes); err != nil || len(causes) == 0 {
		return err
	}
	_, err := fmt.Fprintf(w, "\n%s.\n", total(causes))
	return err
}

// WriteMarkdown is WriteText for a pull request.
func WriteMarkdown(w io.Writer, causes []*Cause) error {
	if len(causes) == 0 {
		_, err := io.WriteString(w, "No resolved value changed.\n")
		return err
	}
	if _, err := fmt.Fprintf(w, "**%s**\n\n", total(causes)); err != nil {
		return err
	}
	return markdown.write(w, causes)
}
