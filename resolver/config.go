package resolver

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// DefaultCacheSize is how many long chains of parents a cursor keeps folded.
const DefaultCacheSize = 1024

// A Config is loaded config. It is safe for any number of goroutines, each with its own [Cursor].
type Config struct {
	current        atomic.Pointer[state]
	sections, keys names
	options
	home     string // the entry file's folder
	entry    func(*Cursor) error
	prepared preparedKeys
	decoders sync.Map // the []field of each struct type

	_        [64]byte // writers change what follows, so it stays off the cache lines that readers use
	versions atomic.Uint64
	cursors  atomic.Uint64
	compiles atomic.Uint32
	writing  sync.Mutex
	journal  journal
	reloads  reloads
}

type options struct {
	files     fs.FS
	dirs      []string
	system    [][2]string
	key       string
	seed      uint64
	cacheSize int
	commands  []*command.Command
	condition func(at ast.Place, holds bool) bool
	earlier   *Config
}

// An Option changes how a config is loaded.
type Option func(*options)

// WithFS reads files from fsys, such as an [embed.FS], in place of the disk. Several are read at once.
// A file that has a method SourceName() string goes by that name in diagnostics.
// One that has a method Source() *ast.Source is not read: that source stands for it.
func WithFS(fsys fs.FS) Option { return func(o *options) { o.files = fsys } }

// WithSearchDirs names folders in which to look for files, in order, before the entry file's own.
func WithSearchDirs(dirs ...string) Option {
	return func(o *options) {
		for _, dir := range dirs {
			o.dirs = append(o.dirs, filepath.ToSlash(dir))
		}
	}
}

// WithSystem sets a key of [System], such as Platform or Build. They describe the host and a release build by default.
func WithSystem(key, value string) Option {
	return func(o *options) { o.system = append(o.system, [2]string{key, value}) }
}

// WithEncryptionKey sets the key of encrypted files, in place of orx's default one.
func WithEncryptionKey(key string) Option { return func(o *options) { o.key = key } }

// WithSeed makes random draws repeat from run to run: those while loading, and
// those of each cursor, by the order in which cursors are made.
func WithSeed(seed uint64) Option { return func(o *options) { o.seed = seed } }

// WithCacheSize sets how many long chains of parents each cursor keeps folded, and
// allows it 16 KiB of answers to prepared keys for each of those. 0 turns all caching off.
func WithCacheSize(sections int) Option { return func(o *options) { o.cacheSize = sections } }

// WithCommands lets config call an engine's own commands, also while it loads.
// A trial or an explanation runs only those that are [command.Command.Pure].
func WithCommands(commands ...*command.Command) Option {
	return func(o *options) {
		for _, c := range commands {
			o.commands = append(o.commands, withheldFromTrials(c))
		}
	}
}

// WithConditions lets decide overrule each conditional include, given its condition and whether that holds.
func WithConditions(decide func(condition ast.Place, holds bool) bool) Option {
	return func(o *options) { o.condition = decide }
}

// Load reads a file and all that it includes. An error means that the file itself
// could not be read; mistakes in it are [Config.Diagnostics].
func Load(name string, options ...Option) (*Config, error) {
	name = filepath.ToSlash(name)
	return newConfig(name, options, func(c *Cursor) error { return c.loadEntry(name) })
}

// LoadBytes is [Load] for a file that is in memory. Its name says where to look for what it includes.
func LoadBytes(name string, data []byte, options ...Option) (*Config, error) {
	name = filepath.ToSlash(name)
	return newConfig(name, options, bytesLoader(name, slices.Clone(data)))
}

func newConfig(name string, opts []Option, entry func(*Cursor) error) (*Config, error) {
	c := &Config{home: path.Dir(name), entry: entry}
	c.seed, c.cacheSize = rand.Uint64(), DefaultCacheSize
	for _, apply := range opts {
		apply(&c.options)
	}
	c.reloads.filesChanged = make(chan struct{}, 1)
	loaded, err := c.loadAfresh(c.takeOver())
	if err != nil {
		return nil, err
	}
	c.current.Store(loaded.own.freeze())
	return c, nil
}

// loadAfresh does what orx does at start-up, and returns a cursor that holds the result.
// It compiles no file again that is among compiled, and unchanged.
func (c *Config) loadAfresh(compiled *trie[*file]) (*Cursor, error) {
	commands := builtinCommands.Extend()
	commands.Add(c.commands...)
	st := &state{ownsPages: true, ownsSetting: true, setting: &setting{
		commands: commands, searchDirs: append(slices.Clone(c.dirs), c.home),
		extended: new(atomic.Bool),
	}}
	cursor := &Cursor{config: c, own: st, private: true, compiled: compiled}
	st.version = c.versions.Add(1)
	cursor.random.Seed(c.seed, 0)
	cursor.describeSystem()
	if err := c.entry(cursor); err != nil {
		return nil, err
	}
	cursor.finishStartUp()
	return cursor, nil
}

// Cursor returns a cursor that reads the config as it is at each read, and writes to it.
func (c *Config) Cursor() *Cursor {
	cursor := &Cursor{config: c, cacheSize: c.cacheSize}
	cursor.Seed(c.seed + c.cursors.Add(1) - 1)
	return cursor
}

// Snapshot returns a cursor on the config as it is now. It sees no later write
// but its own, and nobody else sees those. Taking one copies nothing.
func (c *Config) Snapshot() *Cursor {
	cursor := c.Cursor()
	cursor.private = true
	cursor.Refresh()
	return cursor
}

// Diagnostics returns the mistakes in the config, in order of place: those met
// while loading, undeclared parents and cycles. It goes over the whole config.
func (c *Config) Diagnostics() []ast.Diagnostic { return c.diagnose(c.current.Load()) }

// Files returns each file that was asked for, in the order of loading.
func (c *Config) Files() []*File { return slices.Clone(c.current.Load().setting.files) }

// Commands returns the commands and aliases that the config can call. The caller must not change them.
func (c *Config) Commands() *command.Set { return c.current.Load().setting.commands }
