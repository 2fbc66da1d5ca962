package resolver

import (
	"runtime"
	"strconv"
)

// The sections and keys that orx's config module itself reads or writes.
const (
	systemSection   = "System"
	colorSection    = "Color"
	configSection   = "Config"
	resourceSection = "Resource"

	defaultParentKey = "DefaultParent"
	configGroup      = "Config" // the key of [Resource] that lists folders of config files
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

func (c *Cursor) describeSystem() {
	pairs := append(hostSystem(), c.config.system...)
	entries := make([]entry, 0, len(pairs))
	for _, pair := range pairs {
		var e entry
		c.initEntry(&e, c.config.keys.intern(pair[0]), pair[1], asCommandSets)
		e.from.author = BuiltIn
		if earlier := search(entries, e.key); earlier != nil {
			*earlier = e
		} else {
			entries = append(entries, e)
		}
	}
	c.own.edit(c.open(systemSection)).table, _ = newTable(entries)
	c.open(resourceSection)
}

// finishStartUp does what orx leaves until the entry file is loaded.
func (c *Cursor) finishStartUp() {
	c.open(configSection)
	named := c.Section(configSection).Value(defaultParentKey)
	if named.entry == endless {
		c.report(Diagnose(named.Err()))
	}
	name, _ := named.String()
	c.link("", name) // whatever a command has set
	c.addColors()
	c.own.version = c.config.versions.Add(1)
}
