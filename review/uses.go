package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// Uses returns the links that name something, in order of place, with those of the game's code last.
//
// The name may be that of a section, a key, a command or a declared name. It may also be Section.Key, or the path of a
// file, or the end of such a path. If it is several of those at once, the links to each are returned.
func Uses(g *model.Game, name string) []model.Link {
	links := g.LinksNamed(name)
	for i := range len(name) {
		if name[i] == '.' && len(g.Definitions(model.SectionTarget(name[:i]))) > 0 {
			links = append(links, g.LinksTo(model.KeyTarget(name[:i], name[i+1:]))...)
		}
	}
	for _, file := range filesCalled(g, name) {
		links = append(links, g.LinksToFile(file)...)
	}
	slices.SortStableFunc(links, func(a, b model.Link) int {
		return cmp.Or(
			falseFirst(a.Role == model.InCode, b.Role == model.InCode),
			cmp.Compare(a.File(), b.File()),
			cmp.Compare(a.Start, b.Start),
			falseFirst(!a.Certain, !b.Certain),
			falseFirst(a.Role == model.AsKey, b.Role == model.AsKey),
		)
	})
	// One text counts as one use, even if it has the name in several senses. The most telling link is the first.
	return slices.CompactFunc(links, func(a, b model.Link) bool { return a.File() == b.File() && a.Start == b.Start })
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// filesCalled returns the file at a path from the working folder, or else each whose path ends in the name.
func filesCalled(g *model.Game, name string) []string {
	if !strings.Contains(name, ".") {
		return nil
	}
	p := g.Project
	file := p.Abs(name)
	if slices.Contains(p.EndingIn(path.Base(file)), file) {
		return []string{file}
	}
	return p.EndingIn(pathname.Tail(name))
}

// IsKnown reports whether a name that [Uses] finds no link for is at least that of a file.
func IsKnown(g *model.Game, name string) bool { return len(filesCalled(g, name)) > 0 }

// NearestName returns the game's name that is closest to an unknown one.
func NearestName(g *model.Game, wrong string) model.Match {
	v := g.Main().NewView()
	facets := model.Declared | model.Created | model.Assigned | model.AsFile
	for _, namespace := range g.Schema().Namespaces {
		facets |= g.DeclaredIn(namespace.Name)
	}
	return v.Names(facets).Nearest(wrong, wrong)
}

// UsesText lists links for a terminal, each with its place, its role, its section and its line.
func UsesText(links []model.Link, colored bool) string {
	rows := make([][]style.Cell, len(links))
	for i, link := range links {
		role := style.Cell{Text: describeRole(&link)}
		if !link.Certain {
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
	case !link.Certain:
		return role + "?"
	case link.Effect.Changes():
		return role + ", " + string(link.Effect)
	default:
		return role
	}
}

// excerpt returns the line of a place, with each run of blanks made one. It cuts a long line to the part around the
// place.
func excerpt(at ast.Place) string {
	const (
		maxLength    = 160
		bytesBefore  = 40
		maxBytesRead = 2 * maxLength // This leaves room for blanks and for characters of several bytes.
	)
	line := at.Source.Line(at.Source.LineOf(at.Start))
	prefix := ""
	if start := at.Start - bytesBefore; start > line.Start && line.Len() > maxLength {
		prefix = "..."
		line.Start = start
	}
	line.End = min(line.End, line.Start+maxBytesRead)
	text := strings.ToValidUTF8(line.Of(at.Source.Text), "")
	text = strings.Join(strings.Fields(text), " ")
	return prefix + words.Truncate(text, maxLength)
}
