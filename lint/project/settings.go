package project

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"gopkg.in/ini.v1"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// SettingsFile is the name of the file that holds a project's settings, in its top folder.
const SettingsFile = ".cfgtool.ini"

// maxSettingsSize is the size of the largest settings file, in bytes.
const maxSettingsSize = 256 << 10

// Settings are the contents of [SettingsFile]. The exported ones are for other packages to apply; [Open] applies
// the rest. Paths are absolute.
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
	// lines returns the number of the first line that has each section or key.
	lines func() map[string]int
}

// ErrorAt returns an error at the line of the settings that holds a section or a key.
func (s *Settings) ErrorAt(name, message string) error {
	return s.errorOnLine(s.lines()[name], message)
}

// syntaxError gives a place to an error of ini.v1, which ends in the text of its line.
func (s *Settings) syntaxError(err error) error {
	_, text, _ := strings.Cut(err.Error(), ": ")
	text = strings.TrimSpace(text)
	for number := 1; text != "" && number <= s.lineCount(); number++ {
		line := s.source.Line(number).Of(s.source.Text)
		if strings.TrimSpace(withoutComments(line)) == text {
			return s.errorOnLine(number, ast.Quote(text)+" should be [section] or key = value")
		}
	}
	return s.errorOnLine(0, err.Error())
}

func (s *Settings) lineCount() int { return s.source.LineOf(len(s.source.Text)) }

// errorOnLine names only the file if number is 0.
func (s *Settings) errorOnLine(number int, message string) error {
	if number == 0 {
		return fmt.Errorf("%s: %s", s.source.Name, message)
	}
	at := ast.Place{Source: s.source, Span: s.source.Line(number)}
	return ast.NewError(nil, ast.Diagnostic{Place: at, Severity: ast.Error, Message: message})
}

// indexLines finds the names again in the text, because ini.v1 keeps no positions.
func (s *Settings) indexLines() map[string]int {
	namePattern := regexp.MustCompile(`^[\s[]*(.*?)\s*[]=:]`)
	lines := map[string]int{}
	for number := s.lineCount(); number > 0; number-- {
		text := s.source.Line(number).Of(s.source.Text)
		if match := namePattern.FindStringSubmatch(text); match != nil {
			lines[match[1]] = number
		}
	}
	return lines
}

// parseSettings reads the settings of the project whose top folder is root.
func parseSettings(source *ast.Source, root string) (*Settings, error) {
	s := &Settings{Rules: map[string]ast.Severity{}, source: source}
	s.lines = sync.OnceValue(s.indexLines)
	file, err := parseINI(source.Text)
	if err != nil {
		return nil, s.syntaxError(err)
	}
	var errs []error
	for _, section := range file.Sections() {
		readKey := s.readerOf(section.Name(), root)
		if readKey == nil {
			err := unknownError("section", section.Name(), "project", "rules", "format")
			errs = append(errs, s.ErrorAt(section.Name(), err.Error()))
			continue
		}
		for _, key := range section.Keys() {
			if err := readKey(key); err != nil {
				errs = append(errs, s.ErrorAt(key.Name(), err.Error()))
			}
		}
	}
	return s, errors.Join(errs...)
}

// trailingComment matches a line up to a comment. ini.v1 misses a comment after a tab or an empty value, and one with
// a ] after a header. Lines with quotes are left to it.
var trailingComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)^([^\"'`\n]*?)[ \t][;#].*$")
})

func withoutComments(text string) string { return trailingComment().ReplaceAllString(text, "$1") }

func parseINI(text string) (*ini.File, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	options := ini.LoadOptions{
		SpaceBeforeInlineComment:   true,
		IgnoreContinuation:         true, // a Windows path may end in a backslash
		AllowShadows:               true, // a key may be set again
		AllowDuplicateShadowValues: true,
	}
	return ini.LoadSources(options, []byte(withoutComments(text)))
}

// readerOf returns the function that reads the keys of a section, or nil if there is no such section.
func (s *Settings) readerOf(section, root string) func(key *ini.Key) error {
	switch section {
	case "project":
		return func(key *ini.Key) error { return s.readProject(key, root) }
	case "rules":
		return s.readRule
	case "format":
		return s.readFormat
	case ini.DefaultSection:
		return func(key *ini.Key) error {
			return fmt.Errorf("%s belongs under [project], [rules] or [format]", ast.Quote(key.Name()))
		}
	}
	return nil
}

func unknownError(what, name string, known ...string) error {
	advice := suggest.Of(known).Nearest(name).Advice()
	if advice == "" {
		advice = "; choose one of " + strings.Join(known, ", ")
	}
	return fmt.Errorf("there is no %s %s%s", what, ast.Quote(name), advice)
}
