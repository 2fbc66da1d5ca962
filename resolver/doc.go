// Package resolver loads orx config and tells what each key resolves to, and why.
//
// [Load] gives a [Config], which any number of goroutines can share. Each reads
// and writes through a [Cursor] of its own: either as in orx, with a stack of
// sections ([Cursor.Push], [Cursor.String], [Cursor.Set]), or through a [Section]
// handle, whose [Value] has the typed reads, the items of a list and their places.
//
// Lookups are dynamic: a write shows at once through every chain of parents and
// references that passes the key. A read takes no lock and changes nothing,
// unless it runs a % value that writes.
//
// A config is a stack of layers: the entry file, and each file that [Cursor.Load] or
// [Cursor.LoadFS] has put on top. The program's writes lie between them, by their net
// effect. [Cursor.Unload] takes a layer off, [Section.Revert] takes a write back, and
// [Config.Reload] reads the layers again.
//
// Mistakes in the config are [Config.Diagnostics]. Errors are for calls that fail,
// and [Diagnose] gives the place of one.
//
// # Design
//
// A Config is a pointer to an immutable state. A write copies the small part that it changes and swaps the
// pointer, which is why reads need no lock and a snapshot costs nothing. Each state has a version. Caches
// belong to a cursor and record the version that they hold for, so a write never has to empty one.
//
// This package is the public face of the parts under internal: entry compiles files, store looks up keys,
// loader applies a file, writes and layers keep the stack, and answers and memo are the caches.
package resolver
