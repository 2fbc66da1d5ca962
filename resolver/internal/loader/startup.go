package loader

import (
	"runtime"
	"strconv"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// The sections and keys that orx's config module itself reads or writes.
const (
	SystemSection   = "System"
	ColorSection    = "Color"
	ConfigSection   = "Config"
	ResourceSection = "Resource"

	DefaultParentKey = "DefaultParent"
	ConfigGroup      = "Config" // the key of [Resource] that lists folders of config files
)

func hostSystem() [][2]string {
	platform, compiler, processor, endianness := runtime.GOOS, "gcc", "x86", "little"
	switch platform {
	case "darwin":
		platform, compiler = "mac", "llvm"
	case "js", "wasip1":
		platform, compiler = "web", "llvm"
	case "ios", "android":
		compiler = "llvm"
	case "windows":
		compiler = "msvc"
	}
	switch runtime.GOARCH {
	case "arm", "arm64":
		processor = "arm"
	case "ppc64le":
		processor = "powerpc"
	case "ppc64":
		processor, endianness = "powerpc", "big"
	}
	return [][2]string{
		{"Bits", strconv.Itoa(strconv.IntSize)}, {"Endianness", endianness}, {"Platform", platform},
		{"Processor", processor}, {"Build", "release"}, {"Compiler", compiler},
	}
}

// describeSystem does what orx does before it loads the entry file.
func (l *Loader) describeSystem() {
	st := l.store
	system := st.Edit(st.Open(SystemSection, store.Cause{}))
	for _, pair := range append(hostSystem(), l.options.System...) {
		key := st.Names.Keys.Intern(pair[0])
		e := entry.New(st.Names, key, pair[1], entry.AsCommandSets, entry.Writer{Author: entry.BuiltIn})
		system.Put(&e)
	}
	st.Open(ResourceSection, store.Cause{})
}

// finishStartUp does what orx leaves until the entry file is loaded.
func (l *Loader) finishStartUp() {
	st := l.store
	config, key := st.Open(ConfigSection, store.Cause{}), st.Names.Keys.Find(DefaultParentKey)
	if key != 0 && st.Lookup(config, key) == entry.Endless {
		l.Report(ast.Diagnose(check.Endless(st, config, key)))
	}
	name := l.host.Text(ConfigSection, DefaultParentKey)
	st.DefaultParent = 0 // whatever a command has set
	if name != "" {
		st.DefaultParent = st.Open(name, store.Cause{})
	}
	addColors(st)
}
