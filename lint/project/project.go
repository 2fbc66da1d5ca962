// Package project finds the orx config of a folder, and works out how the game loads it: which files are entries,
// which are included, and which the game's code loads on top.
//
// [Open] gives a [Project], with its [Settings], its schema, the names in its [Code], and each [Game].
// [Project.Load] loads a game's entry, and [Loaded.With] a level on top of that. To lint, only [Options] are needed.
//
// Opening takes these steps, each with a package under internal: list the files (tree, ignore, listing), scan the
// source code (codescan), scan each config file (outline), and group those into games (games). Git and the schema
// loader run beside the first two.
//
// A project is a snapshot. It lists the folders when it is opened and reads each file at most once, so any number of
// goroutines see the same files however the disk changes. [Project.Edit] gives a new snapshot that shares all that an
// edit leaves alone. Every file comes through one [fs.FS], which is the disk unless [Options] give another, such as
// a git revision. Inside a checkout, nothing outside it is read.
//
// Paths are absolute, with /. [Project.Display] gives the form that findings use, and [Project.Abs] undoes it.
package project

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/games"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/listing"
	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Options say where and how to look. Relative paths start from Dir.
type Options struct {
	// Dir is the working folder, to which the names in findings are relative. "" is that of the process.
	Dir string
	// Search lists folders in which to look for included files. They may be read even outside the checkout.
	Search []string
	// Unsaved has the contents of files that differ from the disk's, or are not on it.
	Unsaved map[string][]byte
	// Schemas are loaded after those of the settings.
	Schemas []schema.File
	// EncryptionKey is the game's own key, in place of that of the settings.
	EncryptionKey string
	// Load lists files that a game loads after all others, by the game's name for them or by a path from Dir.
	Load []string
	// WithIgnored adds the files that the settings or the code load although git ignores them.
	// A refactoring needs them, since it must change them too.
	WithIgnored bool
	// FS stands for the disk, from its root: the path /game/a.ini has the name "game/a.ini" in it.
	FS fs.FS
	// Withheld, if it is set, says which files an include must not find. It gets paths without links.
	Withheld func(file string) bool
}

// A Project is a snapshot of a folder, with all that the tools need to know about it. It is safe for concurrent use.
type Project struct {
	// Root is the project's top folder. Like every path here, it is absolute, with /.
	Root     string
	Settings *Settings
	Schema   *schema.Schema
	Code     *Code
	Games    []*Game

	*shared
	unsaved   map[string]*ast.Source // by path
	configs   map[string]*games.File // by path
	loadFiles []string               // the paths of the files of [Options.Load]
	mode      loadMode
	askedDirs []string // the folders among the paths given to [Open]
}

// shared is the part of a project that no edit changes, so all of its snapshots share it.
type shared struct {
	inCheckout bool
	files      *tree.Tree
	listing    *listing.Listing
	sources    sync.Map // path to func() (*ast.Source, error)
	scanner    *outline.Scanner

	options    Options         // with the defaults filled in
	askedFiles map[string]bool // the files among the paths given to [Open]
	givenDirs  []string        // the search folders of the options
	searchDirs []string        // those, and then the search folders of the settings
	excluded   *ignore.Patterns
	loadOrders loadOrders
}

// Excludes reports whether a file is left out even if it is asked for by name, because the settings exclude it or it
// is one of macOS's ._ files.
func (p *Project) Excludes(file string) bool {
	return listing.IsAppleDouble(file) || p.excluded != nil && p.excluded.Excludes(pathname.Relative(p.Root, file))
}

// Asked reports whether a file is one to report on and to format, given the paths that the project was opened with.
func (p *Project) Asked(file string) bool {
	if p.askedFiles[file] {
		return !p.Excludes(file)
	}
	isBelow := slices.ContainsFunc(p.askedDirs, func(dir string) bool { return pathname.Contains(dir, file) })
	return isBelow && !p.Excludes(file) && (p.listing.Has(file) || !p.listing.Ignored(file))
}

// AskingAll returns the same snapshot, in which all files below the top folder are asked for too.
func (p *Project) AskingAll() *Project {
	view := *p
	view.askedDirs = append(slices.Clip(p.askedDirs), p.Root)
	return &view
}
