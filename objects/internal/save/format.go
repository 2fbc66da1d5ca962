// Package save writes a world as text, and reads that back into a snapshot.
//
// A save is lines. Each starts with a word, and goes on with values as the codec package writes them:
//
//	cfgtool world 1
//	world {Items:3 Draws:"7063673a…"}
//	component "Health" ["HP" "Max"]
//	table ["Health"]
//	path 1 {ID:"Cave"}
//	form 1 {Section:"Orc" Lineage:["Orc"] ID:"Orc" Components:["Health"]}
//	origin 1 {Component:"Health"} {HP:10 Max:10}
//	given 1 {Form:1 Origins:[1]}
//	item 3 "Orc[1]" {Under:1 In:2 Given:1} {HP:7 Max:10}
//	end 8f3a61c2
//
// Items come table by table, in the order of their rows, and their numbers give the order of creation. Each has one
// value for each column of its table. Paths, forms, origins and givens are written once, before their first use.
// A form holds a [spec.Spec], an origin a [spec.Baseline], and a given a [spec.Prototype].
// The last line has the CRC-32 of all before it.
//
// Users store these files. The records in this file are the format: their fields may be added to, and never renamed.
package save

import (
	"reflect"
	"strconv"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

const (
	// Version is that of the format that is written. All earlier ones can be read.
	Version = 1

	heading   = "cfgtool world "
	ending    = "end "
	unchecked = "unchecked" // in place of the checksum, in a save that was edited on purpose
)

// A World is what a save is written from, or read for.
type World struct {
	*state.State
	Registry *plan.Registry
	// MaxSize bounds the bytes of a save. Write keeps to it too, so that no save is written that cannot be read.
	MaxSize int
	// ItemType is the type of a reference to an item, which RefOf and SetRef convert.
	ItemType reflect.Type
	RefOf    func(item reflect.Value) (tree.Ref, error)
	SetRef   func(item reflect.Value, to tree.Ref)
}

type worldRecord struct {
	Items int // with the root
	Draws string
}

type pathRecord struct {
	Under int // a path, or 0 for the root
	ID    string
}

// Amounts are decimal text, since a float cannot hold them all. An empty one is 0, or for a limit none.
type settingsRecord struct {
	Inactive                  bool
	Priority                  int64
	Weight, Bulk              string
	MaxWeight, MaxBulk        string
	WeightError, BulkError    string
	Behaviors, ChildBehaviors []string
	Accepts                   []string
}

type formRecord struct {
	Section           string
	Lineage           []string
	ID                string
	Context           bool
	Collection        string
	Settings          settingsRecord
	Components        []string
	UnknownComponents []string
	Kind              string
	HoldsLiquid       bool
	LeakRate          string
	Recipes           []recipeRecord
	Bundle            string
	Drawn             []string
}

type recipeRecord struct {
	Ingredients []string
	Shares      []float64
	Tolerance   float64
	Result      string
}

type originRecord struct {
	Component string
	Kept      []string
	Written   bool
}

type givenRecord struct {
	Form    int
	Origins []int
}

type itemRecord struct {
	Under int // a path, or 0 for the root
	In    int // an item
	Given int
	Seed  uint64
	More  []moreRecord // one at most, so that a plain item is quick to write
}

type moreRecord struct {
	Held     bool
	Owner    int  // an item, or 0 if it has been deleted
	Fixture  bool // the item is built in
	Written  []string
	Settings settingsRecord // if any key is written
	Parts    []partRecord
	Owed     float64 // a liquid's leak remainder
}

type partRecord struct {
	Form                       int
	Amount                     string
	Weight, Bulk               string
	SurplusWeight, SurplusBulk string
	Written                    []string
	Values                     []int // origins, which here hold the components that a liquid had when it was mixed
}

// columnNames returns the name in a save of a component and of each of its decorations.
// A decoration goes by its type, and by its rank among those of that type.
func columnNames(component *column.Property) map[*column.Property]string {
	names := map[*column.Property]string{component: component.Name}
	counts := map[reflect.Type]int{}
	for _, decoration := range component.Decorations {
		names[decoration] = component.Name + "/" + decoration.Type.String()
		counts[decoration.Type]++
		if count := counts[decoration.Type]; count > 1 {
			names[decoration] += "#" + strconv.Itoa(count)
		}
	}
	return names
}
