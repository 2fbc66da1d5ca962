package ast

import "strings"

// realignments returns the edits that keep the = of each renamed key in line.
//
// Renaming a key and renaming it back must give the same bytes. So the column comes only from entries that
// are not renamed, and the gaps that suit the old key and the new one are swapped: any other gap stays.
func (e *Editor) realignments() (edits []Edit) {
	if len(e.renamedKeys) == 0 {
		return nil
	}
	guides := e.findGuides()
	for index, renames := range e.renamedKeys {
		guide, found := guides.forNode(index)
		if !found {
			continue
		}
		if edit, changes := e.realign(&e.parsed.Nodes[index], renames, guide); changes {
			edits = append(edits, edit)
		}
	}
	return edits
}

// realign returns the edit of the blanks after one renamed key.
func (e *Editor) realign(n *Node, renames []Edit, to guide) (edit Edit, changes bool) {
	inKey := make([]Edit, len(renames))
	for i, rename := range renames {
		inKey[i] = Edit{Span{rename.Start - n.Name.Start, rename.End - n.Name.Start}, rename.Text}
	}
	old := appendLines(nil, e.source.Text, n)[0]
	renamed := old
	renamed.key = ApplyEdits(old.key, inKey)

	a := alignment{aligned: true, tabs: to.tabs, tab: defaultTabWidth}
	oldGap := a.gapBefore(&old, to.column)
	newGap := a.gapBefore(&renamed, to.column)
	gap := Span{n.Name.End, n.Name.End + len(old.beforeEquals)}
	switch old.beforeEquals {
	case oldGap:
		return Edit{gap, newGap}, true
	case newGap:
		return Edit{gap, oldGap}, true
	}
	return Edit{}, false
}

// A guide is an entry that is padded to a column, and so shows where the = signs of the entries near it belong.
type guide struct {
	column  int
	tabs    bool
	section int // the index of its header
}

// guides holds the nearest guide above and below each node, and the node's header.
type guides struct {
	above, below []guide
	section      []int
}

func (e *Editor) findGuides() guides {
	nodes := e.parsed.Nodes
	g := guides{
		above:   make([]guide, len(nodes)),
		below:   make([]guide, len(nodes)),
		section: make([]int, len(nodes)),
	}
	a := alignment{tab: defaultTabWidth}
	var latest guide
	var lines []line
	section := 0
	pending := 0 // the first node that has no guide below it yet
	for i := range nodes {
		if nodes[i].Kind == Header {
			section = i
		}
		g.above[i] = latest
		g.section[i] = section
		if nodes[i].Kind != Entry || e.renamedKeys[i] != nil {
			continue
		}
		lines = appendLines(lines[:0], e.source.Text, &nodes[i])
		first := &lines[0]
		if len(first.beforeEquals) <= 1 {
			continue
		}
		latest = guide{
			column:  a.equalsColumn(first),
			tabs:    strings.Contains(first.beforeEquals, "\t"),
			section: section,
		}
		for ; pending < i; pending++ {
			g.below[pending] = latest
		}
	}
	return g
}

// forNode returns a guide in the same section as a node. One from outside will do if those on both sides agree.
func (g guides) forNode(index int) (_ guide, found bool) {
	above, below := g.above[index], g.below[index]
	switch {
	case above.column > 0 && above.section == g.section[index]:
		return above, true
	case below.column > 0 && below.section == g.section[index]:
		return below, true
	}
	return above, above.column > 0 && above.column == below.column
}
