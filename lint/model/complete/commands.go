package complete

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// cursor is added to the typed text before it is parsed, so that a word is there even if none of it is typed yet.
const cursor = "\x01"

// CallAt returns the innermost command that an offset is in, or nil, and the index of the argument there.
// That counts the arguments that an alias supplies, and is -1 in the command's name. The call ends at the offset.
func CallAt(view *model.View, file *model.File, offset int) (call *script.Call, argument int) {
	s, n := newSearch(view, file, offset)
	switch {
	case s.inComment(n):
	case s.enterValue(n):
		t := view.Game.TypeOfEntry(file.Name, s.section, n.Name.Of(file.Text))
		if line, context, isLine := s.lineIn(n, t); isLine {
			return s.lastCall(line, context)
		}
	case strings.HasPrefix(s.text(), "%"):
		return s.lastCall(s.text()[1:], script.OnOwnLine)
	}
	return nil, -1
}

// lineIn returns the typed item of an entry as the engine would run it, if it is a command line.
func (s *search) lineIn(n *ast.Node, t *schema.KeyType) (line string, context script.Context, isLine bool) {
	line = s.text()
	if n.Is(ast.Block) {
		line = strings.ReplaceAll(line, `""`, `"`)
	}
	isReference := strings.HasPrefix(line, "@") && !strings.Contains(line, ",")
	switch {
	case strings.HasPrefix(line, "%") && !strings.HasPrefix(line, "%%"):
		return line[1:], script.InValue, true
	case t.Has(schema.Line):
		return line, script.InKey, !isReference
	}
	return line, script.InEvent, t.Has(schema.Event) && !isReference
}

func (s *search) lastCall(line string, context script.Context) (last *script.Call, argument int) {
	for call := range script.All(s.Commands().Parse(script.Text{Value: line + cursor}, context)) {
		last = call
	}
	switch {
	case last == nil:
		return nil, -1
	case strings.HasSuffix(last.Name.Value, cursor):
		return last, -1
	case len(last.Written()) > 0 && strings.HasSuffix(last.Args[len(last.Args)-1].Value, cursor):
		return last, len(last.Args) - 1
	}
	return nil, -1
}

func (s *search) commandLine(line string, context script.Context) {
	call, index := s.lastCall(line, context)
	if call == nil {
		return
	}
	word := call.Name.Value
	if index >= 0 {
		word = call.Args[index].Value
	}
	s.keep(strings.TrimSuffix(word, cursor))
	switch {
	case strings.Contains(word, "&"):
		s.skipPast("&")
		s.variable()
	case index < 0:
		s.commands()
	case call.Args[index].Param != nil:
		s.argument(call, index)
	}
}

func (s *search) commands() {
	for _, name := range s.Commands().Names() {
		choice := Choice{Text: name, Sort: Command}
		if !s.wants(name) {
			continue
		}
		if found, _ := s.Commands().Find(name); found != nil {
			choice.Detail = found.Usage()
			choice.About = found.About
		}
		s.offer(choice)
	}
}

// variable offers what can follow a &: a variable, or Section.Key.
func (s *search) variable() {
	if !strings.Contains(s.text(), ".") {
		s.keysOf(command.VariableSection)
	}
	s.dottedKey()
}

func (s *search) argument(call *script.Call, index int) {
	param := call.Args[index].Param
	first := call.Args[0].Value
	isDotted := call.Command.Dotted > 0 && strings.Contains(first, ".") && !strings.Contains(first, "&")
	switch {
	case isDotted && index == 0:
		s.dottedKey()
	case isDotted: // the next argument is a value
	case param.NamesKey && script.IsComputed(call.Args[param.OfSection].Value):
		s.offerAll(OwnKey, "", s.Names(model.Assigned|model.Written).Sorted()...)
	case param.NamesKey:
		s.keysOf(s.meant(call.Args[param.OfSection].Value))
	case param.Effect != "":
		s.sections(param.Refined.Names())
	case param.Type == command.Bool:
		s.offerAll(Word, "", "true", "false")
	default:
		s.typedValue(&param.Refined)
	}
}
