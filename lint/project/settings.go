package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// SettingsFile is the name of the file that holds a project's settings, in its top folder.
const SettingsFile = ".cfgtool.ini"

// Settings are the contents of [SettingsFile]. Paths are absolute.
type Settings struct {
	Entries, Search, Schemas []string
	// Load is what the game loads after an entry, by the names that it uses.
	Load []string
	// Exclude holds patterns as in .gitignore.
	Exclude       []string
	Baseline      string
	WithoutOrx    bool
	EncryptionKey string
	// Rules is the severity that each rule is given. 0 turns it off.
	Rules map[string]ast.Severity

	source *ast.Source
}

// Errorf returns an error at the line of the settings that holds name.
func (s *Settings) Errorf(name, message string) error {
	at := ast.Place{Source: s.source}
	for _, n := range ast.Parse(s.source).Nodes { // ini.v1 keeps no positions
		if at.Span = n.Span; n.Kind != ast.Comment && strings.HasPrefix(n.Name.Of(s.source.Text), name) {
			break
		}
	}
	return fmt.Errorf("%s: %s", at, message)
}

func readSettings(name, dir string, data []byte) (*Settings, error) {
	s := &Settings{Rules: map[string]ast.Severity{}, source: ast.Decode(name, data, "")}
	text := strings.ReplaceAll(strings.ReplaceAll(s.source.Text, "\r\n", "\n"), "\r", "\n")
	file, err := ini.LoadSources(ini.LoadOptions{SpaceBeforeInlineComment: true, IgnoreContinuation: true, AllowShadows: true}, []byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var errs []error
	for _, section := range file.Sections() {
		var read func(dir string, key *ini.Key) string
		switch section.Name() {
		case "project":
			read = s.readProject
		case "rules":
			read = s.readRule
		case ini.DefaultSection:
			read = func(_ string, key *ini.Key) string {
				return ast.Quote(key.Name()) + " belongs under [project] or [rules]"
			}
		default:
			errs = append(errs, s.Errorf(section.Name(), unknown("section", section.Name(), "project", "rules")))
			continue
		}
		for _, key := range section.Keys() {
			if mistake := read(dir, key); mistake != "" {
				errs = append(errs, s.Errorf(key.Name(), mistake))
			}
		}
	}
	return s, errors.Join(errs...)
}

func unknown(what, name string, known ...string) string {
	advice := suggest.Of(known).Nearest(name).Advice()
	if advice == "" {
		advice = "; choose one of " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("there is no %s %s%s", what, ast.Quote(name), advice)
}

func (s *Settings) readProject(dir string, key *ini.Key) (mistake string) {
	items := slices.DeleteFunc(key.StringsWithShadows(","), func(item string) bool { return item == "" })
	var paths []string
	for _, item := range items {
		if item = strings.ReplaceAll(item, `\`, "/"); !filepath.IsAbs(item) {
			item = dir + "/" + item
		}
		paths = append(paths, path.Clean(item))
	}
	switch key.Name() {
	case "entries":
		s.Entries = paths
	case "search":
		s.Search = paths
	case "schemas":
		s.Schemas = paths
	case "load":
		s.Load = items
	case "exclude":
		s.Exclude = items
	case "encryption-key":
		s.EncryptionKey = key.Value()
	case "baseline":
		if len(paths) != 1 {
			return "baseline takes one file"
		}
		s.Baseline = paths[0]
	case "orx-schema":
		with, err := key.Bool()
		if s.WithoutOrx = !with; err != nil {
			return "orx-schema is true or false"
		}
	default:
		return unknown("setting", key.Name(), "entries", "load", "search", "schemas", "orx-schema", "exclude", "baseline", "encryption-key")
	}
	return ""
}

func (s *Settings) readRule(_ string, key *ini.Key) (mistake string) {
	names := []string{"off", ast.Hint.String(), ast.Warning.String(), ast.Error.String()}
	severity := slices.Index(names, strings.ToLower(key.Value()))
	if severity < 0 {
		return unknown("severity", key.Value(), names...)
	}
	s.Rules[key.Name()] = ast.Severity(severity)
	return ""
}
