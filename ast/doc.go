// Package ast parses orx config files without losing a byte.
//
// [Decode] turns a file's bytes into a [Source], and [Parse] turns that into a
// [File]: a flat list of nodes, one for each header, entry, include, command,
// comment and blank line. The nodes tile the text, so [File.Bytes] gives the
// input back. A [Scanner] yields the same nodes without keeping them.
//
// [Format] mends the lines that stray from a file's own layout. An [Editor] sets, adds,
// removes and renames, writes as the lines around do, and keeps every other byte.
//
// Positions are byte offsets into [Source.Text]. Lines and columns are derived
// when they are asked for.
package ast
