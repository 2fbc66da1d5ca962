package model

import (
	"bytes"
	"io"
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxDataFile is how much of a data file is searched for names. It is the limit of a config file too.
const maxDataFile = resolver.MaxBytes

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
	for _, name := range g.allFiles.names.list(Mentioned | Declared).Sorted() {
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
	isEncrypted := bytes.HasPrefix(start, []byte("OECF"))
	isUTF16 := bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
	if bytes.IndexByte(start, 0) >= 0 && !isEncrypted && !isUTF16 {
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
		if !isNumeric(word) {
			addFirstPlace(words, ast.Place{Source: source, Span: ast.Span{Start: start, End: start + size}})
		}
		start += size + 1
	}
}

// addFirstPlace adds the place of a word, unless the word has one in that file.
func addFirstPlace(words map[string][]ast.Place, at ast.Place) {
	known := words[at.Text()]
	if len(known) == 0 || known[len(known)-1].Source != at.Source {
		words[at.Text()] = append(known, at)
	}
}
