package cli

import (
	stdcmp "cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A spot is where a name stands, as a user sees it.
type spot struct {
	file         string
	line, column int
}

func (s spot) String() string { return fmt.Sprintf("%s:%d:%d", s.file, s.line, s.column) }

// An agreement puts the same questions about one game to each tool. It takes the answers of uses as the ones to match.
type agreement struct {
	*testing.T
	lines  map[string][]string // of each file
	editor *lsptest.Editor
	// seenByLint has the places at which the rules were given a link to each section.
	seenByLint map[string][]spot
	// drawn has the sections from which the graph has an edge to each section.
	drawn map[string]map[string]bool
}

// TestToolsAgreeOnLinks asks uses, rename, the server, graph and lint about each section of each case.
func TestToolsAgreeOnLinks(t *testing.T) {
	folders, _ := filepath.Glob("../../testdata/cases/*/*/want.json")
	compared := 0
	for _, want := range folders {
		folder, _ := filepath.Abs(filepath.Dir(want))
		t.Run(filepath.Base(filepath.Dir(folder))+"/"+filepath.Base(folder), func(t *testing.T) {
			alone := t.TempDir()
			if err := os.CopyFS(alone, os.DirFS(folder)); err != nil {
				t.Fatal(err)
			}
			t.Chdir(alone)
			compared += compareTools(t, alone)
		})
	}
	if compared < 400 {
		t.Errorf("only %d links were compared", compared)
	}
}

// compareTools returns how many links it has compared.
func compareTools(t *testing.T, folder string) (compared int) {
	a := &agreement{T: t, lines: map[string][]string{}}
	game := a.lintWithSpy()
	if game == nil {
		return 0
	}
	a.editor = lsptest.Start(t, folder)
	for _, f := range game.Files {
		if f.Key != "" || f.Encoding != ast.UTF8 || !utf8.ValidString(f.Text) || strings.Contains(f.Text, "\r") {
			return 0 // the patch and the protocol would each count its places in a way of their own
		}
		a.lines[f.Name] = strings.Split(f.Text, "\n")
		a.editor.Open(f.Name, f.Text)
	}
	a.readGraph()
	for _, section := range game.Main().NewView().Names(model.Declared).Sorted() {
		uses := decode[[]useData](t, cfgtool("uses", "--format", "json", "--", ".", section).stdout)
		var perhaps []spot
		for _, use := range uses {
			if !use.Sure || use.Implied {
				perhaps = append(perhaps, spot{use.File, use.Line, use.Column})
			}
		}
		uses = slices.DeleteFunc(uses, func(u useData) bool { return !u.Sure || u.Sort != model.SectionCategory })
		a.compareGraph(game, section, uses)
		var spots []spot
		for _, use := range uses {
			if !use.Implied {
				spots = append(spots, spot{use.File, use.Line, use.Column})
			}
		}
		a.compareServer(section, spots, perhaps)
		if len(spots) == len(uses) { // a section that orx finds by an animation's name is renamed with the animation
			a.compareRename(section, spots)
		}
		for _, seen := range a.seenByLint[section] {
			if !slices.Contains(spots, seen) {
				t.Errorf("lint takes %v for %q, and uses does not", seen, section)
			}
		}
		compared += len(spots)
	}
	return compared
}

// lintWithSpy returns nil unless the folder is one game, within the limits.
func (a *agreement) lintWithSpy() *model.Game {
	var mu sync.Mutex
	a.seenByLint = map[string][]spot{}
	spy := &lint.Rule{Name: "spy", Severity: ast.Hint, Link: func(_ *lint.Pass, link *model.Link) {
		mu.Lock()
		defer mu.Unlock()
		if at := link.Position(); link.Editable() && link.Target.Category == model.SectionCategory {
			a.seenByLint[link.Text()] = append(a.seenByLint[link.Text()], spot{link.File(), at.Line, at.Column})
		}
	}}
	result, err := lint.Run(lint.Options{Rules: []*lint.Rule{spy}})
	if err != nil || len(result.Models[0].Games) != 1 || result.Models[0].Games[0].Refusal() != nil {
		return nil
	}
	return result.Models[0].Games[0]
}

var (
	dotNode = regexp.MustCompile(`(?m)^  (n\d+) \[label="((?:[^"\\]|\\.)*)"(?:\]|, (fillcolor|style="rounded))`)
	dotEdge = regexp.MustCompile(`(?m)^  (n\d+) -> (n\d+) (.*)`)
)

func (a *agreement) readGraph() {
	dot := cfgtool("graph", ".", "--links", "all", "--format", "dot").stdout
	sections := map[string]string{}
	for _, node := range dotNode.FindAllStringSubmatch(dot, -1) {
		sections[node[1]] = strings.NewReplacer(`\\`, `\`, `\"`, `"`, "&amp;", "&").Replace(node[2])
	}
	a.drawn = map[string]map[string]bool{}
	for _, edge := range dotEdge.FindAllStringSubmatch(dot, -1) {
		from, to := sections[edge[1]], sections[edge[2]]
		if strings.Contains(edge[3], "dir=back") {
			from, to = to, from
		}
		if from != "" && to != "" && from != to && !strings.Contains(edge[3], "arrowhead=empty") {
			if a.drawn[to] == nil {
				a.drawn[to] = map[string]bool{}
			}
			a.drawn[to][from] = true
		}
	}
}

// compareGraph leaves out headers, since the graph has only the parent that a section ends up with.
// It also leaves out files that nothing loads.
func (a *agreement) compareGraph(game *model.Game, section string, uses []useData) {
	want := map[string]bool{}
	for _, use := range uses {
		isHeader := use.Key == "" && use.Command == ""
		if !isHeader && use.Section != section && use.Section != "" && !game.ProgramFor(use.File).Unloaded {
			want[ast.Printable(use.Section)] = true
		}
	}
	if diff := cmp.Diff(want, a.drawn[ast.Printable(section)], cmpopts.EquateEmpty()); diff != "" {
		a.Errorf("what names %q: -uses +graph:\n%s", section, diff)
	}
}

func (a *agreement) position(s spot) protocol.Position {
	before := []rune(a.lines[s.file][s.line-1])[:s.column-1]
	return protocol.Position{Line: uint32(s.line - 1), Character: uint32(len(utf16.Encode(before)))}
}

// compareServer lets the server add or leave out the texts that only perhaps name the section.
func (a *agreement) compareServer(section string, spots, perhaps []spot) {
	var want []string
	for _, s := range spots {
		want = append(want, fmt.Sprint(a.editor.File(s.file).URI, a.position(s)))
	}
	slices.Sort(want)
	for _, from := range spots {
		params := &protocol.ReferenceParams{Context: protocol.ReferenceContext{IncludeDeclaration: true}}
		params.TextDocument = a.editor.File(from.file)
		params.Position = a.position(from)
		locations, err := a.editor.References(a.Context(), params)
		if err != nil {
			a.Fatal(err)
		}
		var got []string
		for _, location := range locations {
			found := fmt.Sprint(location.URI, location.Range.Start)
			isOptional := slices.ContainsFunc(perhaps, func(s spot) bool {
				return a.editor.File(s.file).URI == location.URI && s.line == int(location.Range.Start.Line)+1
			})
			if !isOptional || slices.Contains(want, found) {
				got = append(got, found)
			}
		}
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			a.Errorf("references to %q from %v: -uses +server:\n%s", section, from, diff)
		}
	}
}

// compareRename does nothing if the rename is refused, since it then edits no place at all.
func (a *agreement) compareRename(section string, spots []spot) {
	const newName = "Renamed9"
	got := cfgtool("rename", "--diff", "--", ".", section, newName)
	if got.stdout == "" {
		return
	}
	edited := map[spot]string{}
	for _, s := range slices.Backward(spots) {
		at := spot{file: s.file, line: s.line}
		line := []rune(stdcmp.Or(edited[at], a.lines[s.file][s.line-1]))
		edited[at] = string(line[:s.column-1]) + newName + strings.TrimPrefix(string(line[s.column-1:]), section)
	}
	var added []string
	for line := range strings.SplitSeq(got.stdout, "\n") {
		if strings.HasPrefix(line, "+") && strings.Contains(line, newName) {
			added = append(added, line[1:])
		}
	}
	slices.Sort(added)
	if diff := cmp.Diff(slices.Sorted(maps.Values(edited)), added); diff != "" {
		a.Errorf("lines that a rename of %q edits: -uses +rename:\n%s", section, diff)
	}
}
