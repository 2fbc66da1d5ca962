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

// A SystemValue is one key of [System].
type SystemValue struct{ Key, Value string }

// hostSystem returns what a release build of orx for this machine would put into [System].
func hostSystem() []SystemValue {
	platform, compiler := hostPlatform()
	processor, endianness := hostProcessor()
	return []SystemValue{
		{"Bits", strconv.Itoa(strconv.IntSize)}, {"Endianness", endianness}, {"Platform", platform},
		{"Processor", processor}, {"Build", "release"}, {"Compiler", compiler},
	}
}

func hostPlatform() (platform, compiler string) {
	switch runtime.GOOS {
	case "darwin":
		return "mac", "llvm"
	case "js", "wasip1":
		return "web", "llvm"
	case "ios", "android":
		return runtime.GOOS, "llvm"
	case "windows":
		return "windows", "msvc"
	}
	return runtime.GOOS, "gcc"
}

func hostProcessor() (processor, endianness string) {
	switch runtime.GOARCH {
	case "arm", "arm64":
		return "arm", "little"
	case "ppc64le":
		return "powerpc", "little"
	case "ppc64":
		return "powerpc", "big"
	}
	return "x86", "little"
}

// addSystemSection does what orx does before it loads the entry file.
func (l *Loader) addSystemSection() {
	st := l.store
	system := st.Edit(st.Open(SystemSection, store.Cause{}))
	for _, pair := range append(hostSystem(), l.options.System...) {
		key := st.Names.Keys.Intern(pair.Key)
		e := entry.New(st.Names, key, pair.Value, entry.CommandSyntax, entry.Writer{Author: entry.BuiltIn})
		system.Put(&e)
	}
	st.Open(ResourceSection, store.Cause{})
}

// finishStartUp does what orx leaves until the entry file is loaded.
func (l *Loader) finishStartUp() {
	st := l.store
	config := st.Open(ConfigSection, store.Cause{})
	key := st.Names.Keys.Find(DefaultParentKey)
	if key != 0 && st.Lookup(config, key) == entry.Endless {
		l.Report(ast.Diagnose(check.CycleError(st, config, key)))
	}
	name := l.host.Text(ConfigSection, DefaultParentKey)
	st.DefaultParent = 0 // orx drops any that a command has set
	if name != "" {
		st.DefaultParent = st.Open(name, store.Cause{})
	}
	addColors(st)
}
