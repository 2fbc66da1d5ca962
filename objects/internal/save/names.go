package save

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// names makes the names of a save, and finds those that come twice.
type names struct {
	paths   []savedPath
	defined map[pathRecord]bool
	series  map[pathRecord]*series
	ordered []*series // so that one save always gives one error
	recent  *series
}

type savedPath struct {
	name  tree.Name
	depth int
}

// A series is the names below one path that share an id.
type series struct {
	pathRecord
	savedPath
	uses []numberUse
}

// A numberUse is a line that gives an item one of the numbers of a series.
type numberUse struct {
	number uint32
	line   int32
}

func (r *reader) seriesOf(under int, id string) *series {
	n := &r.names
	key := pathRecord{Under: under, ID: id}
	if n.recent != nil && n.recent.pathRecord == key {
		return n.recent
	}
	n.recent = n.series[key]
	if n.recent == nil {
		n.recent = r.newSeries(under, strings.Clone(id))
	}
	return n.recent
}

func (r *reader) newSeries(under int, id string) *series {
	n := &r.names
	var above savedPath
	if under != 0 {
		above, _ = lookUp(r, "path", n.paths, under)
	}
	r.require(id != "" && !strings.Contains(id, "/"), "%q is no id", id)
	if above.depth >= maxPathDepth {
		r.rejectPastLimit(errPathTooDeep())
	}
	created := &series{
		pathRecord: pathRecord{Under: under, ID: id},
		savedPath:  savedPath{name: above.name.Below(id, 0), depth: above.depth + 1},
	}
	n.series[created.pathRecord] = created
	n.ordered = append(n.ordered, created)
	return created
}

func (r *reader) readPath() {
	n := &r.names
	r.expectNumber(len(n.paths))
	record := *readRecord[pathRecord](r)
	r.require(!n.defined[record], "an earlier line has the same path")
	n.defined[record] = true
	id, number := tree.SplitID(record.ID)
	path := r.seriesOf(record.Under, id).savedPath
	path.name = path.name.Sibling(number)
	n.paths = append(n.paths, path)
}

// takeName returns the name of the item on the current line.
func (r *reader) takeName(under int, text string) tree.Name {
	id, number := tree.SplitID(text)
	s := r.seriesOf(under, id)
	s.uses = append(s.uses, numberUse{number: number, line: int32(r.line)})
	return s.name.Sibling(number)
}

// checkUnique fails if two items have one path. It sorts, since a table by number would grow with the highest one.
func (n *names) checkUnique() error {
	for _, s := range n.ordered {
		slices.SortFunc(s.uses, func(a, b numberUse) int { return cmp.Compare(a.number, b.number) })
		for i := 1; i < len(s.uses); i++ {
			previous := s.uses[i-1]
			use := s.uses[i]
			if previous.number == use.number {
				line := max(previous.line, use.line)
				return damaged("line %d: an earlier item has the path %s", line, s.name.Sibling(use.number))
			}
		}
	}
	return nil
}
