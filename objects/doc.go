// Package objects turns sections of config into running items.
//
// A [World] holds them. One [Item] can have all of these at once:
//   - a path, from an id and a parent that are fixed for life ([Item.Locate], [Item.Find]);
//   - children, which input, update and draw reach in order ([Behavior], [Scene]);
//   - contents and a holder, which can change ([Collection], [Item.MoveTo]);
//   - components, which lie in dense typed columns ([Register], [Query]).
//
// [Item.Spawn] makes an item from a section. An operation that fails changes
// nothing, and its error says why. [WithUndo] groups changes into steps that can be undone.
//
// A World belongs to one goroutine at a time. docs/objects.md lists the keys, and walks through an example.
package objects
