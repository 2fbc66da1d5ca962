package lint

import (
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// gameFacts is what holds for a game however it is put together. Each part is worked out when it is first needed.
type gameFacts struct {
	project    *project.Project
	game       *project.Game
	vocabulary *vocabulary
	opens      func() map[string]bool
	text       func() *textFacts
	setIn      func() map[[2]string][]string // the files that set each key of each section
}

// textFacts is what a game's values and commands mention.
type textFacts struct {
	words           map[string]bool
	read            map[string]bool // those of words that a reference or a command may read as keys
	referred        map[string]bool // sections that references lead to
	affixes         map[string]bool // the fixed parts of names that commands put together
	keys            map[string]bool
	writtenSections map[string]bool
	writtenKeys     map[string]bool
	madeTextures    map[string]bool
	reparented      map[string]bool
	drawnGroups     map[string]bool // those that commands add to a camera
	parents         map[string]bool
	aliases         map[string]bool // in lower case
}

func newGameFacts(p *project.Project, g *project.Game, shared *vocabulary) *gameFacts {
	facts := &gameFacts{game: g, vocabulary: shared, project: p}
	facts.opens = sync.OnceValue(func() map[string]bool {
		opened := map[string]bool{}
		for _, name := range g.Files {
			for _, section := range p.Sections(name) {
				opened[section] = true
			}
		}
		return opened
	})
	facts.text = sync.OnceValue(facts.readText)
	facts.setIn = sync.OnceValue(func() map[[2]string][]string {
		setIn := map[[2]string][]string{}
		for _, name := range g.Files {
			file := &File{File: ast.Parse(p.Source(name))}
			for section, n := range file.Entries() {
				at := [2]string{section, n.Name.Of(file.Text)}
				setIn[at] = append(setIn[at], file.Name)
			}
		}
		return setIn
	})
	return facts
}

// setsElsewhere reports whether a file of the game that this program does not load sets a key.
func (g *gameFacts) setsElsewhere(p *Program, section, key string) bool {
	return len(p.files) < len(g.game.Files) && slices.ContainsFunc(g.setIn()[[2]string{section, key}], func(file string) bool { return p.fileNames[file] == nil })
}

func newTextFacts() *textFacts {
	t := &textFacts{}
	for _, set := range t.sets() {
		*set = map[string]bool{}
	}
	return t
}

func (t *textFacts) sets() []*map[string]bool {
	return []*map[string]bool{&t.words, &t.read, &t.referred, &t.affixes, &t.keys, &t.writtenSections, &t.writtenKeys, &t.madeTextures, &t.reparented, &t.drawnGroups, &t.parents, &t.aliases}
}

func (g *gameFacts) readText() *textFacts {
	batches := slices.Collect(slices.Chunk(g.game.Files, 64))
	parts := make([]*textFacts, len(batches))
	parallel.For(len(batches), func(i int) {
		parts[i] = newTextFacts()
		for _, name := range batches[i] {
			parts[i].readFile(g.project.Source(name))
		}
	})
	for _, part := range parts[1:] {
		for i, set := range part.sets() {
			into := *parts[0].sets()[i]
			for word, holds := range *set {
				into[word] = into[word] || holds
			}
		}
	}
	return parts[0]
}

func (t *textFacts) readFile(src *ast.Source) {
	text := src.Text
	for scanner := ast.NewScanner(src); scanner.Scan(); {
		switch n := &scanner.Node; n.Kind {
		case ast.Header:
			if _, parent, found := strings.Cut(n.Name.Of(text), "@"); found {
				t.parents[parent] = true
			}
		case ast.Command:
			t.readItem(n.Name.Of(text))
		case ast.Include:
			t.readItem(n.Value.Of(text))
		case ast.Entry:
			key := n.Name.Of(text)
			if !t.keys[key] {
				if t.keys[key] = true; strings.Contains(key, ":") { // Collide:Laser
					t.readWords(key[strings.Index(key, ":"):])
				}
			}
			if ref, isReference := n.Reference(text); isReference {
				section := ref.Section.Of(text)
				t.referred[section], t.words[section], t.words[ref.Key.Of(text)], t.read[ref.Key.Of(text)] = true, true, true, true
				continue
			}
			for item := range n.Items(text) {
				if first := text[item.Start:min(item.Start+1, item.End)]; first != "" && first != "(" && first[0]-'0' >= 10 {
					t.readItem(item.Of(text))
				}
			}
		}
	}
}

func (t *textFacts) readItem(item string) {
	if t.words[item] {
		return
	}
	t.words[item] = true
	if t.readWords(item); strings.Contains(item, " ") {
		// Quotes hold the commands that others run, so they are read as if they ended one.
		line := strings.TrimPrefix(item, "%")
		t.readCalls(line)
		if strings.Contains(line, `"`) {
			t.readCalls(strings.ReplaceAll(line, `"`, "\n"))
		}
	}
}

func (t *textFacts) readWords(text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r < 0x80 && strings.ContainsRune(`"%,()>@:!$`, r) }) {
		t.words[word] = true
		isComputed := strings.ContainsAny(word, "<&^")
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '.' || r == '<' || r == '&' || r == '^' }) {
			if t.words[part] = true; isComputed && len(part) > 1 {
				t.affixes[part] = true
			}
		}
	}
}

// writers are the commands that create a section, and whether their second argument is a key that they set.
var writers = map[string]bool{
	"set": true, "config.setvalue": true, "config.appendvalue": true,
	"config.createsection": false, "config.setparent": false, "config.renamesection": false,
}

func (t *textFacts) readCalls(line string) {
	write := func(section, key string) {
		section, _, _ = strings.Cut(section, "@")
		t.writtenSections[section], t.writtenKeys[key] = true, true
	}
	for call := range command.Calls(line) {
		if section, key, dotted := strings.Cut(call.Variable.Of(line), "."); dotted {
			write(section, key)
		}
		name := command.Lower(call.Name.Of(line))
		if strings.HasSuffix(name, "get") || strings.HasPrefix(name, "config.") || strings.Contains(line, "&") {
			for word := range strings.FieldsFuncSeq(call.Args.Of(line), func(r rune) bool { return strings.ContainsRune(" \t.&()\",", r) }) {
				t.read[word] = true
			}
		}
		setsKey, writes := writers[name]
		if !writes && name != "command.addalias" && name != "texture.create" && name != "camera.addgroup" {
			continue
		}
		args := append(argumentTexts(line, call), "", "")
		section, key, dotted := strings.Cut(args[0], ".")
		switch {
		case name == "texture.create":
			t.madeTextures[args[0]] = true
		case name == "camera.addgroup":
			t.drawnGroups[args[1]] = true
		case !writes:
			t.aliases[command.Lower(args[0])] = true
		case name == "config.renamesection":
			write(args[1], "")
		case !setsKey:
			write(args[0], "")
			t.reparented[args[0]] = t.reparented[args[0]] || name == "config.setparent"
		case dotted && len(args) <= 4:
			write(section, key)
		default:
			write(args[0], args[1])
		}
	}
}

func argumentTexts(line string, call command.Call) (texts []string) {
	for arg := range call.Arguments(line) {
		texts = append(texts, arg.Text)
	}
	return texts
}

// builds reports whether a command may put the name together.
func (t *textFacts) builds(name string) bool {
	for i := 2; i < len(name) && len(t.affixes) > 0; i++ {
		if t.affixes[name[:i]] || t.affixes[name[len(name)-i:]] {
			return true
		}
	}
	return false
}
