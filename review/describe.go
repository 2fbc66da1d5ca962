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

// mostShown is how many of a cause's other effects are written out. The JSON form has them all.
const mostShown = 10

// A markup says how names and values are written, so that they stay text.
type markup struct {
	code  func(string) string
	arrow string
}

var plainText = markup{ast.Printable, "->"}

var markdown = markup{words.Code, "→"}

// values writes two values, from where they differ if they are too long to show whole.
func (m markup) values(before, after []string) string {
	show := func(items []string) string {
		if items == nil {
			return "nothing"
		}
		return m.code(explain.Short(items))
	}
	if a, b := []rune(strings.Join(before, " # ")), []rune(strings.Join(after, " # ")); before != nil && after != nil {
		const context = 16
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		if same > 2*context {
			before, after = []string{"..." + string(a[same-context:])}, []string{"..." + string(b[same-context:])}
		}
	}
	return show(before) + " " + m.arrow + " " + show(after)
}

// describe returns a cause in one line, and the effects that the line does not stand for.
func (m markup) describe(c *Cause) (line string, others []Effect) {
	name := m.code(c.Section + "." + c.Key)
	switch c.Edit {
	case SectionAdded:
		line = m.code("["+c.Section+"]") + " added"
	case SectionRemoved:
		line = m.code("["+c.Section+"]") + " removed"
	case Reparented:
		line = "the parent of " + m.code(c.Section) + " " + m.values(c.Before, c.After)
	case Recomputed:
		return name + " computes to something else", c.Effects
	case Added:
		line = name + " added as " + m.code(explain.Short(c.After))
	case Removed:
		line = name + " removed, which was " + m.code(explain.Short(c.Before))
	default:
		line = name + " " + m.values(c.Before, c.After)
	}
	heirs := 0
	for _, e := range c.Effects {
		// An override that comes or goes, or a reference, does more than its own line says.
		asWritten := slices.Equal(e.Before, c.Before) && slices.Equal(e.After, c.After)
		switch {
		case e.Inherited && (c.Key != "" || c.Edit == Reparented):
			heirs++
		case e.Section != c.Section || e.Key != c.Key || !asWritten:
			others = append(others, e)
		}
	}
	if c.Edit == Reparented && heirs > 0 {
		line += ", which changes " + words.Count(heirs, "value") + " in its heirs too"
	} else if heirs > 0 {
		line += ", and so in " + words.Count(heirs, "heir")
	}
	return line, others
}

func (m markup) write(w io.Writer, causes []*Cause, bullet, indent string) error {
	var out strings.Builder
	for _, c := range causes {
		line, others := m.describe(c)
		if c.Place.Source != nil {
			line = m.code(c.Place.String()) + ": " + line
		}
		out.WriteString(bullet + line + "\n")
		for _, e := range others[:min(len(others), mostShown)] {
			fmt.Fprintf(&out, "%s%s%s %s\n", indent, bullet, m.code(e.Section+"."+e.Key), m.values(e.Before, e.After))
		}
		if len(others) > mostShown {
			fmt.Fprintf(&out, "%s%sand %d more\n", indent, bullet, len(others)-mostShown)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func total(causes []*Cause) string {
	values := 0
	for _, c := range causes {
		values += len(c.Effects)
	}
	return fmt.Sprintf("%s changed, by %s", words.Count(values, "resolved value"), words.Count(len(causes), "edit"))
}

// WriteText writes each cause on a line, with some of its effects below it. For no causes it writes nothing.
func WriteText(w io.Writer, causes []*Cause) error {
	if err := plainText.write(w, causes, "", "    "); err != nil || len(causes) == 0 {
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
	return markdown.write(w, causes, "- ", "  ")
}
