package entry

import "github.com/cfgtool/cfgtool/ast"

// Place returns the whole assignment.
func (e *Entry) Place() ast.Place { return e.origin.file.place(e.lineStart) }

// maxShortList is the longest list whose lines are parsed again for the place of each item.
const maxShortList = 16

// itemPlaces caches the place of each item of a long list.
type itemPlaces struct {
	of     *origin // copies of an entry share their list, but may differ in their history
	places []ast.Place
}

// ItemPlace returns where an item is written, which may be in an assignment that this one extends.
func (e *Entry) ItemPlace(i int) ast.Place {
	if e.Count() <= maxShortList {
		var places [maxShortList]ast.Place
		e.findItemPlaces(places[:e.Count()], i)
		return places[i]
	}
	cached := e.origin.list.places.Load()
	if cached == nil || cached.of != e.origin {
		cached = &itemPlaces{of: e.origin, places: make([]ast.Place, e.Count())}
		e.findItemPlaces(cached.places, 0)
		e.origin.list.places.Store(cached)
	}
	return cached.places[i]
}

// findItemPlaces fills in the place of each item from first on. It goes back through each += to its first assignment.
func (e *Entry) findItemPlaces(places []ast.Place, first int) {
	for ; len(places) > first; e = e.origin.previous {
		inherited := 0
		if e.origin.appends && e.origin.previous != nil {
			inherited = min(e.origin.previous.Count(), len(places))
		}
		e.findOwnItemPlaces(places[inherited:])
		places = places[:inherited]
	}
}

// findOwnItemPlaces fills in the places of the items that the assignment itself writes.
func (e *Entry) findOwnItemPlaces(places []ast.Place) {
	if e.origin.author != ByFile {
		fill(places, e.Place())
		return
	}
	src := e.origin.file.Source
	node := ast.NodeAt(src, int(e.lineStart))
	fill(places, ast.Place{Source: src, Span: node.Value})
	if e.Form() != List {
		return
	}
	i := 0
	for item := range node.Items(src.Text) {
		if i == len(places) {
			break
		}
		places[i].Span = item
		i++
	}
}

func fill(places []ast.Place, with ast.Place) {
	for i := range places {
		places[i] = with
	}
}
