package model

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/resolver"
)

// A File is one config file of a game. After an edit, a file that has not changed is the same File.
type File struct {
	*ast.Source
	// Path is absolute. First is the section that keys above its first header go to.
	Path, First string

	commands       *script.Commands
	searched       memo.Map[string, bool]
	parsed         func() parsedFile
	references     func() []reference
	computesWrites func() bool
}

type parsedFile struct {
	nodes  []ast.Node
	blocks []Block
}

// A Block is a header and the lines below it, or the lines above a file's first header.
type Block struct {
	File    *File
	Section string
	// Nodes starts with the header, if there is one.
	Nodes []ast.Node
}

// Header returns the block's header, or nil.
func (b *Block) Header() *ast.Node {
	if b.Nodes[0].Kind == ast.Header {
		return &b.Nodes[0]
	}
	return nil
}

// Entries yields the lines that set a key.
func (b *Block) Entries() iter.Seq[*ast.Node] {
	return func(yield func(*ast.Node) bool) {
		for i := range b.Nodes {
			if n := &b.Nodes[i]; n.Kind == ast.Entry && !yield(n) {
				return
			}
		}
	}
}

func newFile(g *Game, request *resolver.File, commands *script.Commands) *File {
	source := request.Source
	f := &File{Source: source, Path: g.Project.Abs(source.Name), First: request.Section, commands: commands}
	f.init()
	return f
}

func (f *File) init() {
	f.parsed = sync.OnceValue(f.parse)
	f.references = sync.OnceValue(f.listReferences)
	f.computesWrites = sync.OnceValue(func() bool { return !newEdits().addScripts(f) })
}

// WithSource returns the file with another text, such as one that an editor has and the model has not yet seen.
func (f *File) WithSource(source *ast.Source) *File {
	if source.Text == f.Text {
		return f
	}
	renamed := &ast.Source{Name: f.Name, Text: source.Text}
	other := &File{Source: renamed, Path: f.Path, First: f.First, commands: f.commands}
	other.init()
	return other
}

func (f *File) parse() parsedFile {
	nodes := ast.Parse(f.Source).Nodes
	blocks := make([]Block, 0, 1+strings.Count(f.Text, "\n["))
	section, start := f.First, 0
	endBlock := func(end int) {
		if end > start {
			blocks = append(blocks, Block{File: f, Section: section, Nodes: nodes[start:end:end]})
		}
		start = end
	}
	for i := range nodes {
		if nodes[i].Kind == ast.Header {
			endBlock(i)
			section = nodes[i].SectionName(f.Text).Of(f.Text)
		}
	}
	endBlock(len(nodes))
	return parsedFile{nodes, blocks}
}

// Nodes returns the file's lines. The caller must not change them.
func (f *File) Nodes() []ast.Node { return f.parsed().nodes }

// Blocks returns the file's lines by section. The caller must not change them.
func (f *File) Blocks() []Block { return f.parsed().blocks }

// BlockAt returns the block that an offset is in, or nil if the file is empty.
func (f *File) BlockAt(offset int) *Block {
	blocks := f.Blocks()
	if len(blocks) == 0 {
		return nil
	}
	after := sort.Search(len(blocks), func(i int) bool { return blocks[i].Nodes[0].Span.Start > offset })
	return &blocks[max(after-1, 0)]
}

// NodeAt returns the line at an offset, which is nil on a last line that is empty, and the section that it is in.
func (f *File) NodeAt(offset int) (*ast.Node, string) {
	b := f.BlockAt(offset)
	if b == nil {
		return nil, f.First
	}
	reachesOffset := func(i int) bool { return b.Nodes[i].Span.End > offset || b.Nodes[i].Rest.End >= offset }
	i := sort.Search(len(b.Nodes), reachesOffset)
	if i == len(b.Nodes) {
		return nil, b.Section
	}
	return &b.Nodes[i], b.Section
}

// Entries yields each line that sets a key, and the name of its section.
func (f *File) Entries() iter.Seq2[string, *ast.Node] {
	return func(yield func(string, *ast.Node) bool) {
		for _, block := range f.Blocks() {
			for n := range block.Entries() {
				if !yield(block.Section, n) {
					return
				}
			}
		}
	}
}

// Contains reports whether the file has a text.
// It caches the answer, so that an edit to another file costs no search.
func (f *File) Contains(text string) bool {
	return f.searched.Get(text, func() bool { return strings.Contains(f.Text, text) })
}

// At returns a place in the file.
func (f *File) At(span ast.Span) ast.Place { return ast.Place{Source: f.Source, Span: span} }

// usesCurrentSection reports whether it matters which section is current when the file is loaded.
// It does not in a file that starts with a header.
func (f *File) usesCurrentSection() bool {
	blocks := f.Blocks()
	if len(blocks) == 0 || blocks[0].Header() != nil {
		return false
	}
	isCode := func(n ast.Node) bool { return n.Kind != ast.Comment && n.Kind != ast.Blank }
	return slices.ContainsFunc(blocks[0].Nodes, isCode)
}

// matchesRequest reports whether a request puts the file's keys into the sections that its blocks name.
func (f *File) matchesRequest(request *resolver.File) bool {
	return request.Section == f.First || !f.usesCurrentSection()
}

// hasComputedWrites reports whether the file's % lines may do more to config than their text shows.
func (f *File) hasComputedWrites() bool { return f.computesWrites() }

// listFiles gives each program its files. It takes those that have not changed from the earlier game.
func (g *Game) listFiles(earlier *Game) {
	g.byName = make(map[string]*File, len(earlier.Files))
	g.index.firstPrograms = make(map[*File]int, len(earlier.Files))
	for i, p := range g.Programs {
		for _, request := range p.firstRequests() {
			f := g.byName[request.Source.Name]
			if f == nil {
				f = g.fileFor(request, p.scope().commands, earlier)
				g.Files = append(g.Files, f)
				g.byName[f.Name] = f
				g.index.firstPrograms[f] = i
			}
			p.Files = append(p.Files, f)
		}
	}
}

// fileFor returns the earlier game's file if it is unchanged, and otherwise a new one.
func (g *Game) fileFor(request *resolver.File, commands *script.Commands, earlier *Game) *File {
	old := earlier.byName[request.Source.Name]
	if old != nil && old.Text == request.Source.Text && old.First == request.Section && old.commands == commands {
		return old
	}
	return newFile(g, request, commands)
}
