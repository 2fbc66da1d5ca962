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
func (s *search) include() {
	if strings.Count(s.text(), "@") > 1 {
		return
	}
	hasCondition := strings.Contains(s.text(), "?")
	s.skipPast("@?")
	rest := s.file.Text[s.typed.End:s.file.Line(s.file.LineOf(s.typed.End)).End]
	closing := "@"
	if before, _, _ := strings.Cut(rest, ";"); strings.Contains(before, "@") {
		closing = ""
	}
	naming := s.namingOf(configGroup)
	for _, file := range s.Project.ConfigFiles() {
		if file != s.file.Path && file != s.Program.Entry.Path {
			s.offer(Choice{Text: naming.nameOf(file), Sort: File, Suffix: closing})
		}
	}
	if system := s.Schema.SettingsKind("System"); system != nil && !hasCondition {
		for _, key := range system.Keys {
			for _, word := range key.Words() {
				s.offer(Choice{Text: word + "?", Sort: Word, Detail: key.Name})
			}
		}
	}
}

// assets offers the files of a resource group, as the game would name them.
func (s *search) assets(group string) {
	if group == "" || group == configGroup {
		naming := s.namingOf(configGroup)
		for _, file := range s.Project.ConfigFiles() {
			s.offer(Choice{Text: naming.nameOf(file), Sort: File})
		}
		return
	}
	naming := s.namingOf(group)
	for _, file := range s.Project.Files() {
		if s.isFull() {
			s.Incomplete = true
			return
		}
		if naming.suits(file) {
			s.offer(Choice{Text: naming.nameOf(file), Sort: File})
		}
	}
}

// A naming is how a game names the files of one group. The folder in which it runs is not written down, so this goes by
// the folders that it declares, and by the names that it already has.
type naming struct {
	view    *model.View
	folders []string
	// bases are the folders that names are seen to start from, each with what leads there, such as "../".
	bases map[string]string
	// extensions are the formats that the engine decodes, and those that the game already uses.
	extensions []string
}

func (s *search) namingOf(group string) *naming {
	n := &naming{view: s.View, folders: s.Folders(group), bases: map[string]string{}}
	n.extensions = slices.Clone(s.Schema.Formats(group))
	seen := map[string]bool{}
	for link := range s.Game.Links() {
		name := link.Target.Name
		isOfGroup := link.Group == group || link.Role == model.AsInclude && group == configGroup
		if link.Target.Sort != model.FileSort || !isOfGroup || seen[path.Dir(name)+path.Ext(name)] {
			continue
		}
		tail := pathname.Tail(name)
		base, found := strings.CutSuffix(s.Game.PathOf(link), "/"+tail)
		if found && !s.IsMissing(link) {
			seen[path.Dir(name)+path.Ext(name)] = true
			n.bases[base] = strings.TrimSuffix(name, tail)
			n.extensions = append(n.extensions, extensionOf(name))
		}
	}
	return n
}

func extensionOf(file string) string {
	return strings.Replace(strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")), "jpeg", "jpg", 1)
}

func (n *naming) suits(file string) bool {
	if len(n.extensions) == 0 {
		return extensionOf(file) != "ini"
	}
	return slices.Contains(n.extensions, extensionOf(file))
}

// nameOf returns the name by which the game would find a file, or "" if it would not.
func (n *naming) nameOf(file string) string {
	entry := n.view.Program.Entry.Path
	for _, dir := range pathname.Upwards(path.Dir(file)) {
		lead, isBase := n.bases[dir]
		if len(n.folders) > 0 && n.view.Project.Searches(dir, "", n.folders) {
			return pathname.Relative(dir, file)
		}
		if isBase || dir == path.Dir(entry) {
			return lead + pathname.Relative(dir, file)
		}
	}
	if len(n.folders) > 0 {
		return ""
	}
	return pathname.Relative(path.Dir(entry), file)
}
