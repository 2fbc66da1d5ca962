package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// SettingsFile is the name of the file that holds a project's settings, in its top folder.
const SettingsFile = ".cfgtool.ini"

// Settings are the contents of [SettingsFile], less what [Open] has already put to use. Paths are absolute.
type Settings struct {
	// Entries are the entry files, or nil if they are to be found.
	Entries []string
	// Baseline is the file of known findings, or "" for the usual one.
	Baseline string
	// EncryptionKey is the game's own key, or "" for orx's.
	EncryptionKey string
	// Rules is the severity that each rule is given. 0 turns it off.
	Rules map[string]ast.Severity
	// Format is the layout that all files get. The zero Style leaves each file its own.
	Format ast.Style

	search, schemas []string
	load            []string // by the names that the game uses
	exclude         []string // patterns as in .gitignore
	withoutOrx      bool
	source          *ast.Source
}

// ErrorAt returns an error at the line of the settings that holds name.
func (s *Settings) ErrorAt(name, message string) error {
	for number := range s.source.LineOf(len(s.source.Text)) { // ini.v1 keeps no positions
		at := ast.Place{Source: s.source, Span: s.source.Line(number + 1)}
		if found := lineName().FindStringSubmatch(at.Text()); found != nil && found[1] == name {
			return fmt.Errorf("%s: %s", at, message)
		}
	}
	return fmt.Errorf("%s: %s", s.source.Name, message)
}

var (
	lineName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\s[]*(.*?)\s*[]=:]`) })
	// ini.v1 misses a comment after a tab or an empty value, and one with a ] after a header.
	// Lines with quotes are left to it.
	lineComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)^([^\"'`\n]*?)[ \t][;#].*$") })
)

func readSettings(name, dir string, data []byte) (*Settings, error) {
	s := &Settings{Rules: map[string]ast.Severity{}, source: ast.Decode(name, data, "")}
	text := strings.ReplaceAll(strings.ReplaceAll(s.source.Text, "\r\n", "\n"), "\r", "\n")
	options := ini.LoadOptions{
		SpaceBeforeInlineComment: true, IgnoreContinuation: true, AllowShadows: true, AllowDuplicateShadowValues: true,
	}
	file, err := ini.LoadSources(options, []byte(lineComment().ReplaceAllString(text, "$1")))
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
		case "format":
			read = s.readFormat
		case ini.DefaultSection:
			read = func(_ string, key *ini.Key) string {
				return ast.Quote(key.Name()) + " belongs under [project], [rules] or [format]"
			}
		default:
			errs = append(errs, s.ErrorAt(section.Name(), unknown("section", section.Name(), "project", "rules", "format")))
			continue
		}
		for _, key := range section.Keys() {
			if mistake := read(dir, key); mistake != "" {
				errs = append(errs, s.ErrorAt(key.Name(), mistake))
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

// lastValue is that of the last line that sets a key, where Value is that of the first.
func lastValue(key *ini.Key) string {
	for _, value := range slices.Backward(key.ValueWithShadows()) {
		return value
	}
	return ""
}

// itemsOf splits values itself, because ini.v1 would replace %(name)s in them.
func itemsOf(values ...string) (items []string) {
	for item := range strings.SplitSeq(strings.Join(values, ","), ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (s *Settings) readProject(dir string, key *ini.Key) (mistake string) {
	items, last := itemsOf(key.ValueWithShadows()...), lastValue(key)
	var paths []string
	for _, item := range items {
		item = strings.ReplaceAll(item, `\`, "/")
		if !filepath.IsAbs(item) {
			item = dir + "/" + item
		}
		paths = append(paths, path.Clean(item))
	}
	switch key.Name() {
	case "entries":
		s.Entries = paths
	case "search":
		s.search = paths
	case "schemas":
		s.schemas = paths
	case "load":
		s.load = items
	case "exclude":
		s.exclude = items
	case "encryption-key":
		s.EncryptionKey = last
	case "baseline":
		if len(itemsOf(last)) != 1 {
			return "baseline takes one file"
		}
		s.Baseline = paths[len(paths)-1]
	case "orx-schema":
		word := slices.Index([]string{"false", "true", "no", "yes", "off", "on", "0", "1"}, strings.ToLower(last))
		if word < 0 {
			return "orx-schema is true or false"
		}
		s.withoutOrx = word%2 == 0
	default:
		return unknown("setting", key.Name(),
			"entries", "load", "search", "schemas", "orx-schema", "exclude", "baseline", "encryption-key")
	}
	return ""
}

func (s *Settings) readRule(_ string, key *ini.Key) (mistake string) {
	names := []string{"off", ast.Hint.String(), ast.Warning.String(), ast.Error.String()}
	severity := slices.Index(names, strings.ToLower(lastValue(key)))
	if severity < 0 {
		return unknown("severity", lastValue(key), names...)
	}
	s.Rules[key.Name()] = ast.Severity(severity)
	return ""
}
