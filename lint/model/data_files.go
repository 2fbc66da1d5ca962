package model

import (
	"bytes"
	"io"
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// maxDataFile is the size past which a data file is not searched for names.
const maxDataFile = 8 << 20

// DataWords returns the words of the game's data files, each with its first place in each file. Those are text files
// of a type that the config or the code names and that are no config, such as maps. Any word may be a name.
func (g *Game) DataWords() map[string][]ast.Place {
	extensions := map[string]bool{}
	consider := func(name string) {
		extension := strings.ToLower(path.Ext(name))
		if len(extension) > 1 && !extensions[extension] && len(g.Project.EndingIn(pathname.Tail(name))) > 0 {
			extensions[extension] = true
		}
	}
	for _, name := range g.allFiles.names.list(Mentioned | Opened).Sorted() {
		consider(name)
	}
	for _, literal := range g.Project.Code.Literals() {
		if literal.Call != "" { // not the name of a header that the code includes
			consider(literal.Text)
		}
	}
	delete(extensions, ".ini")
	words := map[string][]ast.Place{}
	for _, file := range g.Project.Files() {
		name := g.Project.Display(file)
		if extensions[strings.ToLower(path.Ext(file))] && g.File(name) == nil {
			addWords(words, ast.Decode(name, g.readText(file), g.Project.Settings.EncryptionKey))
		}
	}
	return words
}

// readText returns the bytes of a file, or nil if its start shows that it is no text or it cannot be read.
func (g *Game) readText(file string) []byte {
	f, err := g.Project.Open(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 512))
	if bytes.IndexByte(start, 0) >= 0 && !bytes.HasPrefix(start, []byte("OECF")) {
		return nil
	}
	rest, _ := io.ReadAll(io.LimitReader(f, maxDataFile))
	return append(start, rest...)
}

func addWords(words map[string][]ast.Place, source *ast.Source) {
	const ends = " \t\r\n\"'=#@;,:[](){}<>"
	for start, text := 0, source.Text; start < len(text); {
		size := strings.IndexAny(text[start:], ends)
		if size < 0 {
			size = len(text) - start
		}
		word := text[start : start+size]
		if known := words[word]; !isNumeric(word) && (known == nil || known[len(known)-1].Source != source) {
			words[word] = append(known, ast.Place{Source: source, Span: ast.Span{Start: start, End: start + size}})
		}
		start += size + 1
	}
}
