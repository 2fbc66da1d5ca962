package resolver

import (
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// The limits of one load, with all that it includes. A file counts each time that it is included.
const (
	MaxBytes        = loader.MaxBytes
	MaxLines        = loader.MaxLines
	MaxFiles        = loader.MaxFiles
	MaxIncludeDepth = loader.MaxIncludeDepth
)

// MaxChain is the most parents and references that one lookup follows.
const MaxChain = store.MaxChain

// A File is one request to load a file: a layer's own, or an include. Its fields are:
//
//	Name     string      // as it was asked for
//	Source   *ast.Source // nil if it was not loaded
//	Includer *File       // the file that asked for this one
//	At       ast.Place   // the line with which it did
//	Section  string      // the section that keys above its first header go to
//	Skipped  bool        // its condition did not hold
//	Searched []string    // the folders in which it was looked for
type File = loader.Request

// A Config is loaded config. It is safe for any number of goroutines, each with its own [Cursor].
type Config struct {
	current atomic.Pointer[layers.State]
	names   *names.Names
	options
	prepared preparedKeys
	decoders sync.Map // the []field of each struct type

	_         [64]byte // padding, since writers change the fields below, and readers use those above
	versions  atomic.Uint64
	cursors   atomic.Uint64
	writeLock sync.Mutex
	reloads   reloadState
}

// Load reads a file and all that it includes. An error means that the file itself
// could not be read; mistakes in it are [Config.Diagnostics].
func Load(name string, options ...Option) (*Config, error) {
	name = filepath.ToSlash(name)
	return newConfig(name, options).loadEntry(loader.Source{Name: name, IsEntry: true})
}

// LoadBytes is [Load] for a file that is in memory. Its name says where to look for what it includes.
func LoadBytes(name string, data []byte, options ...Option) (*Config, error) {
	name = filepath.ToSlash(name)
	c := newConfig(name, options)
	source := c.sourceInMemory(name, data)
	source.IsEntry = true
	return c.loadEntry(source)
}

func newConfig(entry string, options []Option) *Config {
	c := new(Config)
	c.seed = rand.Uint64()
	c.cacheSize = DefaultCacheSize
	c.loading = loader.Options{Files: loader.NewVolume(nil), EntryDir: path.Dir(entry)}
	c.reloads.pathsChanged = make(chan struct{}, 1)
	for _, apply := range options {
		apply(&c.options)
	}
	return c
}

func (c *Config) loadEntry(entry loader.Source) (*Config, error) {
	job := loader.Job{Source: entry}
	if c.earlier == nil {
		c.names = names.New()
	} else { // its compiled files refer to its names
		job.Earlier = c.earlier.current.Load().Layers()[0].Result
		c.names = c.earlier.names.Clone()
		c.earlier = nil // or it would stay in memory
	}
	var draws layers.Draws
	draws.Random.Seed(c.seed, 0)
	st, err := c.builder(false).LoadEntry(c.emptyStore(), job, draws)
	if err != nil {
		return nil, err
	}
	c.current.Store(st)
	return c, nil
}

func (c *Config) sourceInMemory(name string, data []byte) loader.Source {
	return loader.Source{Name: name, Text: ast.Decode(name, slices.Clone(data), c.loading.EncryptionKey)}
}

// emptyStore returns what the entry file is loaded into.
func (c *Config) emptyStore() store.Store {
	commands := builtinCommands.Extend()
	commands.Add(c.commands...)
	folders := store.Folders{Dirs: append(slices.Clone(c.dirs), c.loading.EntryDir)}
	return store.New(&store.Environment{Names: c.names, Commands: commands, Folders: folders})
}

func (c *Config) newVersion() uint64 { return c.versions.Add(1) }

// Cursor returns a cursor that reads the config as it is at each read, and writes to it.
func (c *Config) Cursor() *Cursor {
	cursor := c.newCursor(nil)
	earlierCursors := c.cursors.Add(1) - 1
	cursor.Seed(c.seed + earlierCursors)
	return cursor
}

// Snapshot returns a cursor on the config as it is now. It sees no later write
// but its own, and nobody else sees those. Taking one copies nothing.
func (c *Config) Snapshot() *Cursor {
	cursor := c.Cursor()
	cursor.isSnapshot = true
	cursor.Refresh()
	return cursor
}

// Diagnostics returns the mistakes in the config, in order of place: those met
// while loading, undeclared parents and cycles. It goes over the whole config.
func (c *Config) Diagnostics() []ast.Diagnostic { return diagnose(c.current.Load()) }

func diagnose(st *layers.State) []ast.Diagnostic {
	ids := st.IDs()
	undeclared := check.UndeclaredParents(&st.Store, ids)
	cycles := check.Cycles(&st.Store, ids)
	return ast.SortDiagnostics(slices.Concat(st.Diagnostics(), undeclared, cycles))
}

// Files returns each file that was asked for, in the order of loading.
func (c *Config) Files() []*File { return c.current.Load().Files() }

// Commands returns the commands and aliases that the config can call. The caller must not change them.
func (c *Config) Commands() *command.Set { return c.current.Load().Commands }
