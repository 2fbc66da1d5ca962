package resolver

import (
	"io/fs"
	"path/filepath"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
)

// DefaultCacheSize is how many results of % values a cursor keeps.
const DefaultCacheSize = 16384

type options struct {
	loading   loader.Options
	dirs      []string
	seed      uint64
	cacheSize int
	commands  []*command.Command
	earlier   *Config
}

// An Option changes how a config is loaded.
type Option func(*options)

// WithFS reads files from fsys, such as an [embed.FS], in place of the disk. Several are read at once.
// [Cursor.LoadFS] adds a layer from another file system.
//
// A file that has a method SourceName() string goes by that name in diagnostics.
// One that has a method Source() *ast.Source is not read: that source stands for it.
func WithFS(fsys fs.FS) Option {
	return func(o *options) { o.loading.Files = loader.NewVolume(fsys) }
}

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
	return func(o *options) {
		o.loading.System = append(o.loading.System, loader.SystemValue{Key: key, Value: value})
	}
}

// WithEncryptionKey sets the key of encrypted files, in place of orx's default one.
func WithEncryptionKey(key string) Option { return func(o *options) { o.loading.EncryptionKey = key } }

// WithSeed makes random draws repeat from run to run: those while loading, and
// those of each cursor, by the order in which cursors are made.
func WithSeed(seed uint64) Option { return func(o *options) { o.seed = seed } }

// WithCacheSize sets how many results of % values each cursor keeps, and how many parsed command lines.
// It allows the cursor 5 KiB of answers to other reads for each of those. 0 turns all caching off.
func WithCacheSize(results int) Option { return func(o *options) { o.cacheSize = results } }

// WithCommands lets config call an engine's own commands, also while it loads. A value that calls one is
// computed at each read. A trial or an explanation runs only those that are [command.Command.Pure].
func WithCommands(commands ...*command.Command) Option {
	return func(o *options) {
		for _, c := range commands {
			o.commands = append(o.commands, engineCommand(c))
		}
	}
}

// WithConditions lets decide overrule each conditional include, given its condition and whether that holds.
func WithConditions(decide func(condition ast.Place, holds bool) bool) Option {
	return func(o *options) { o.loading.Condition = decide }
}

// WithEarlier compiles no file again that an earlier config's entry loaded with the same text. The new
// config starts with all the names that the earlier one has seen, and is otherwise independent of it.
func WithEarlier(earlier *Config) Option { return func(o *options) { o.earlier = earlier } }
