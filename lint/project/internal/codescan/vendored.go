package codescan

import (
	"path"
	"slices"
	"strings"
)

var (
	engineHeaders = strings.Fields("orx.h orxInclude.h orxKernel.h orxUtils.h orxPluginAPI.h")
	engineFolders = strings.Fields(`anim base core debug display io main math memory object physics plugin plugins
		define render sound utils`)
	libraryFolders = strings.Fields(`extern external externals third_party thirdparty 3rdparty vendor imgui nuklear
		box2d lz4 ibxm stb boost eigen openssl curl zlib site-packages cmakefiles docs doc html`)
)

// IsVendored reports whether a source file belongs to orx or to another library, by its path within the project.
func IsVendored(relative string) bool {
	dir, base := path.Split(relative)
	for folder := range strings.SplitSeq(strings.ToLower(dir), "/") {
		if slices.Contains(libraryFolders, folder) || isEngineName(base) && slices.Contains(engineFolders, folder) {
			return true
		}
	}
	return slices.Contains(engineHeaders, base)
}

// isEngineName reports whether a file is named as orx's own are, such as orxClock.h.
func isEngineName(base string) bool {
	rest, found := strings.CutPrefix(base, "orx")
	return found && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z'
}

// IsScroll reports whether a source file belongs to Scroll, the C++ layer that games keep a copy of.
func IsScroll(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem == "Scroll" || stem == "ScrollBase" || stem == "ScrollObject"
}

// IsScrollEditor reports whether a source file belongs to the map editor that comes with Scroll.
func IsScrollEditor(name string) bool { return strings.HasPrefix(path.Base(name), "ScrollEd.") }
