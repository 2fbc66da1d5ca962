// Package ast parses, formats and edits orx config files without losing a byte.
//
// [Decode] turns a file's bytes into a [Source], and [Parse] turns that into a [File]: a flat list of nodes, one for
// each header, entry, include, command, comment and blank line. The nodes cover the text without gaps, so
// [File.Bytes] gives the input back. A [Scanner] yields the same nodes without keeping them.
//
// Nodes hold no text, only spans: byte offsets into [Source.Text]. A [Place] is a span with its source, from which
// lines and columns are derived on demand. A mistake is a [Diagnostic] at a place, and parsing goes on after it.
// [DiagnosticError] is the same as an error value.
//
// [Format] detects the layout that most lines of a file have, and fixes the lines that differ from it. It cuts each
// line into parts, changes only the blanks between them, and parses the result to prove that it means the same.
//
// An [Editor] sets, adds, removes and renames. It lays out new text like the lines around it, and keeps every
// other byte.
package ast
