package resolver

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// pendingIncludes follows the unconditional includes of one file as they are read ahead.
type pendingIncludes struct {
	ahead *readAhead
	taken int
}

// applyInclude carries out the first of steps, which are the rest of a file.
func (c *Cursor) applyInclude(steps []step, pending *pendingIncludes) {
	s := &steps[0]
	request := c.request(s.name().Of(s.file.text))
	var fetched *fetch
	if !request.conditional {
		fetched = c.fetchAhead(steps, pending)
	} else if !c.conditionHolds(s) {
		request.Skipped, request.Searched = true, c.own.setting.searchDirs
		c.record(request)
		return
	}
	c.reportInclude(request, c.include(request, fetched))
}

// fetchAhead returns the file of the next unconditional include, or nil if the folders to search have changed.
func (c *Cursor) fetchAhead(steps []step, pending *pendingIncludes) *fetch {
	dirs := c.searchDirs()
	if pending.ahead == nil {
		var names []string
		for i := range steps {
			if s := &steps[i]; s.kind == ast.Include && s.flags&ast.Conditional == 0 && len(names) <= MaxFiles {
				names = append(names, s.name().Of(s.file.text))
			}
		}
		pending.ahead = c.loader.readAhead(dirs, names)
	}
	if pending.taken++; !slices.Equal(dirs, pending.ahead.dirs) {
		return nil
	}
	return pending.ahead.wait(pending.taken - 1)
}

// conditionHolds runs a condition as a command, or else takes it for the name of something in [System].
func (c *Cursor) conditionHolds(s *step) bool {
	condition := ast.Place{Source: s.file.source, Span: ast.NodeAt(s.file.source, int(s.at)).Value}
	result := c.runWhileLoading(condition.Text())
	if !result.Ran {
		result.Value = command.TextValue(c.system(condition.Text()))
	} else if result.Err != nil {
		c.report(commandDiagnostic(condition, result.Err))
	}
	holds := result.Type != command.Bool && result.Type != command.Text ||
		result.Bool || result.Text != "" && command.Lower(result.Text) != "false"
	if c.config.condition != nil {
		return c.config.condition(condition, holds)
	}
	return holds
}

func (c *Cursor) reportInclude(request *File, err error) {
	if err == nil {
		return
	}
	d := ast.Diagnostic{Place: request.At, Severity: ast.Error, Rule: RuleIncludeCycle}
	switch {
	case errors.Is(err, ErrLimit):
		c.stopLoading(err)
		return
	case errors.Is(err, ErrCycle):
		d.Message = fmt.Sprintf("%v; orx overflows its stack, so remove one of them", err)
	case errors.Is(err, fs.ErrNotExist):
		c.record(request)
		d.Severity, d.Rule = ast.Warning, RuleMissingInclude
		d.Message = fmt.Sprintf("there is no file %s in %s, and orx goes on without it%s",
			ast.Quote(request.Name), describeDirs(request.Searched), missingFileCause(request.Name))
	default:
		c.record(request)
		d.Rule, d.Message = RuleMissingInclude, fmt.Sprintf("cannot read %s: %v", ast.Quote(request.Name), err)
	}
	c.report(d)
}

func describeDirs(dirs []string) string {
	var quoted []string
	for _, dir := range dirs {
		quoted = append(quoted, `"`+path.Clean(dir)+`"`)
	}
	if len(quoted) == 0 {
		return "any folder"
	}
	return strings.Join(quoted, " or ")
}

func missingFileCause(name string) string {
	switch {
	case strings.Contains(name, `\`):
		return `; a \ separates folders on Windows only, so write /`
	case name != strings.TrimSpace(name):
		return "; the blanks around the name are part of it"
	}
	return ""
}

// searchDirs returns the folders in which a file is looked for now.
func (c *Cursor) searchDirs() []string {
	if !c.own.setting.dirsRead {
		c.readResourceDirs()
	}
	return c.own.setting.searchDirs
}

// readResourceDirs adds the folders of Resource.Config, if [Resource] or one of its own ancestors has any key yet.
func (c *Cursor) readResourceDirs() {
	resource, hasKey, hasGroup := c.Section(resourceSection), false, false
	c.reportEndless(resource.id)
	for _, s := range c.own.lineage(resource.id) {
		hasKey, hasGroup = hasKey || len(s.entries) > 0, hasGroup || s.find(c.config.keys.id(configGroup)) != nil
		if s.parent == 0 {
			break
		}
	}
	if !hasKey {
		return
	}
	c.own.editSetting().dirsRead = true
	for item := range resource.Value(configGroup).Items() {
		if dir, _ := item.String(); hasGroup && !slices.Contains(c.own.setting.searchDirs, c.dirPath(dir)) {
			c.addDir(dir, false)
		}
	}
}

// dirPath returns where a folder named in config is. orx runs in the entry file's folder.
func (c *Cursor) dirPath(dir string) string {
	if dir == "." {
		return c.config.home
	}
	return within(c.config.home, dir)
}

// addDir puts a folder first, or else last but for the entry file's own.
func (c *Cursor) addDir(dir string, first bool) {
	s := c.own.editSetting()
	at := len(s.searchDirs)
	if first {
		at = 0
	} else if at > 0 && s.searchDirs[at-1] == c.config.home {
		at--
	}
	s.searchDirs = slices.Insert(slices.Clone(s.searchDirs), at, c.dirPath(dir))
}
