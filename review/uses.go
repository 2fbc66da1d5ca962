package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/lint/model"
)

// Uses returns the links that name something, in order of place, with those of the game's code last.
//
// The name may be that of a section, a key, a command or a declared name, or Section.Key, or the path of a file or the end of one.
// If it is several of those at once, the links to each are returned.
func Uses(g *model.Game, name string) []model.Link {
	links := g.LinksNamed(name)
	for at := range len(name) {
		if section, key := name[:at], name[at+1:]; name[at] == '.' && len(g.Definitions(model.SectionTarget(section))) > 0 {
			links = append(links, g.LinksTo(model.KeyTarget(section, key))...)
		}
	}
	for _, file := range filesCalled(g, name) {
		links = append(links, g.LinksToFile(file)...)
	}
	rank := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(links, func(a, b model.Link) int {
		return cmp.Or(
			rank(a.Role == model.InCode)-rank(b.Role == model.InCode),
			cmp.Compare(a.File(), b.File()),
			cmp.Compare(a.Start, b.Start),
			rank(b.Sure)-rank(a.Sure),
			rank(a.Role == model.AsKey)-rank(b.Role == model.AsKey),
		)
	})
	// One text is one use, in whatever senses it has the name.
	return slices.CompactFunc(links, func(a, b model.Link) bool { return a.File() == b.File() && a.Start == b.Start })
}

// filesCalled returns the file at a path from the working folder, or else each whose path ends in the name.
func filesCalled(g *model.Game, name string) []string {
	p := g.Project
	if !strings.Contains(name, ".") {
		return nil
	}
	files := p.EndingIn(pathname.Tail(name))
	if typed := p.Abs(name); slices.Contains(p.EndingIn(typed[strings.LastIndexByte(typed, '/')+1:]), typed) {
		return []string{typed}
	}
	return files
}

// IsKnown reports whether a name that [Uses] finds no link for is at least that of a file.
func IsKnown(g *model.Game, name string) bool { return len(filesCalled(g, name)) > 0 }

// NearestName returns the name that a game has, and that an unknown one may have been meant to be.
func NearestName(g *model.Game, wrong string) model.Match {
	v := g.Main().NewView()
	facets := model.Opened | model.Made | model.Assigned | model.AsFile
	for _, namespace := range g.Schema().Namespaces {
		facets |= g.DeclaredIn(namespace.Name)
	}
	return v.Names(facets).Nearest(wrong, wrong)
}

// longestLine is how much of its line a use shows.
const longestLine = 80

// UsesText lists links for a terminal, in colour if colored is set: each with its place, its role, its section and its line.
func UsesText(links []model.Link, colored bool) string {
	rows := make([][]style.Cell, len(links))
	for i, link := range links {
		role := style.Cell{Text: describeRole(&link)}
		if !link.Sure {
			role.Style = style.Faint
		}
		section := ""
		if link.Section != "" {
			section = "[" + link.Section + "]"
		}
		rows[i] = []style.Cell{
			{Style: style.Cyan, Text: strings.TrimSuffix(link.Prefix(), " ")},
			role,
			{Style: style.Green, Text: ast.Printable(section)},
			{Text: ast.Printable(excerpt(link.Place))},
		}
	}
	return style.Painter(colored).Table(rows, 0, 1, 2, 2)
}

func describeRole(link *model.Link) string {
	switch role := string(link.Role); {
	case link.Role == model.InCode:
		return role
	case !link.Sure:
		return role + "?"
	case link.Effect.Changes():
		return role + ", " + string(link.Effect)
	default:
		return role
	}
}

// excerpt returns the line of a place without runs of blanks, or the part of a long one around the place.
func excerpt(at ast.Place) string {
	line := at.Source.Line(at.Source.LineOf(at.Start))
	prefix := ""
	if start := at.Start - longestLine/2; start > line.Start && line.Len() > 2*longestLine {
		prefix = "..."
		line.Start = start
	}
	line.End = min(line.End, line.Start+4*longestLine)
	text := strings.Join(strings.Fields(strings.ToValidUTF8(line.Of(at.Source.Text), "")), " ")
	return prefix + shorten(text, 2*longestLine)
}
