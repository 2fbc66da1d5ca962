package complete

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
)

// configGroup is the resource group of config files.
const configGroup = "Config"

// include offers the files for a line that starts with @.
func (s *completer) include() {
	if strings.Count(s.text(), "@") > 1 {
		return
	}
	hasCondition := strings.Contains(s.text(), "?")
	s.skipPast("@?")
	line := s.file.Line(s.file.LineOf(s.typed.End))
	afterCursor, _, _ := strings.Cut(s.file.Text[s.typed.End:max(line.End, s.typed.End)], ";")
	closing := "@"
	if strings.Contains(afterCursor, "@") {
		closing = ""
	}
	namer := s.namerOf(configGroup)
	for _, file := range s.Project.ConfigFiles() {
		if file != s.file.Path && file != s.Program.Entry.Path {
			s.offer(Choice{Text: namer.nameOf(file), Category: File, Suffix: closing})
		}
	}
	if system := s.Schema.SettingsKind("System"); system != nil && !hasCondition {
		for _, key := range system.Keys {
			for _, word := range key.Words() {
				s.offer(Choice{Text: word + "?", Category: Word, Detail: key.Name})
			}
		}
	}
}

// assets offers the files of a resource group, as the game would name them.
func (s *completer) assets(group string) {
	if group == "" || group == configGroup {
		namer := s.namerOf(configGroup)
		for _, file := range s.Project.ConfigFiles() {
			s.offer(Choice{Text: namer.nameOf(file), Category: File})
		}
		return
	}
	namer := s.namerOf(group)
	for _, file := range s.Project.Files() {
		if s.isFull() {
			s.Incomplete = true
			return
		}
		if namer.accepts(file) {
			s.offer(Choice{Text: namer.nameOf(file), Category: File})
		}
	}
}

// A fileNamer names the files of one group as a game does. The folder in which the game runs is not written down, so
// it goes by the folders that the game declares, and by the names that its config already has.
type fileNamer struct {
	view    *model.View
	folders []string
	// bases are the folders that names are seen to start from, each with those names' prefix, such as "../".
	bases map[string]string
	// extensions are the formats that the engine decodes, and those that the game already uses.
	extensions []string
}

func (s *completer) namerOf(group string) *fileNamer {
	n := &fileNamer{view: s.View, folders: s.Folders(group), bases: map[string]string{}}
	n.extensions = slices.Clone(s.Schema.Formats(group))
	seen := map[string]bool{}
	for link := range s.Game.Links() {
		name := link.Target.Name
		isOfGroup := link.Group == group || link.Role == model.AsInclude && group == configGroup
		if link.Target.Category != model.FileCategory || !isOfGroup {
			continue
		}
		folderAndType := path.Dir(name) + path.Ext(name) // one example of each is enough
		if seen[folderAndType] {
			continue
		}
		tail := pathname.Tail(name)
		base, found := strings.CutSuffix(s.Game.PathOf(link), "/"+tail)
		if found && !s.IsMissing(link) {
			seen[folderAndType] = true
			n.bases[base] = strings.TrimSuffix(name, tail)
			n.extensions = append(n.extensions, extensionOf(name))
		}
	}
	return n
}

// extensionOf returns a file's extension as a schema's [Formats] writes it.
func extensionOf(file string) string {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	if extension == "jpeg" {
		return "jpg"
	}
	return extension
}

// accepts reports whether a file is of a type that the group holds.
func (n *fileNamer) accepts(file string) bool {
	if len(n.extensions) == 0 {
		return extensionOf(file) != "ini"
	}
	return slices.Contains(n.extensions, extensionOf(file))
}

// nameOf returns the name by which the game would find a file, or "" if it would not.
func (n *fileNamer) nameOf(file string) string {
	entry := n.view.Program.Entry.Path
	for _, dir := range pathname.Upwards(path.Dir(file)) {
		prefix, isBase := n.bases[dir]
		if len(n.folders) > 0 && n.view.Project.Searches(dir, "", n.folders) {
			return pathname.Relative(dir, file)
		}
		if isBase || dir == path.Dir(entry) {
			return prefix + pathname.Relative(dir, file)
		}
	}
	if len(n.folders) > 0 {
		return ""
	}
	return pathname.Relative(path.Dir(entry), file)
}
