package complete

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// cursor is added to the typed text before it is parsed, so that a word is there even if none of it is typed yet.
const cursor = "\x01"

// CallAt returns the innermost known command that an offset is in, or nil, and the index of the argument there.
// That counts the arguments that an alias supplies, and is -1 in the command's name. The call ends at the offset.
func CallAt(view *model.View, file *model.File, offset int) (call *script.Call, argument int) {
	s, n := newSearch(view, file, offset)
	switch {
	case s.inComment(n):
	case s.enterValue(n):
		t := view.Game.TypeOfEntry(file.Name, s.section, n.Name.Of(file.Text))
		if line, context, isLine := s.lineIn(n, t); isLine {
			return s.knownCall(line, context)
		}
	case strings.HasPrefix(s.text(), "%"):
		return s.knownCall(s.text()[1:], script.OnOwnLine)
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
	if t.Has(schema.Event) {
		return line, script.InEvent, !isReference
	}
	return line, script.InOwnKey, (t.Key == nil || t.Has(schema.Text)) && s.looksLikeLine(line)
}

// looksLikeLine reports whether a text of no known type starts as a command line. Games keep those to run them later.
func (s *search) looksLikeLine(text string) bool {
	first, _, isWhole := strings.Cut(text, " ")
	if found, _ := s.Commands().Find(first); found != nil && isWhole || strings.HasPrefix(text, ">") {
		return true
	}
	startsName := func(name string) bool { return strings.HasPrefix(name, first) }
	return strings.Contains(first, ".") && slices.ContainsFunc(s.Commands().Names(), startsName)
}

// A spot is an argument of a call, or with the index -1 its name.
type spot struct {
	call  *script.Call
	index int
}

// spotsIn returns the calls that the end of a line is in, the outermost first.
func (s *search) spotsIn(line string, context script.Context) (spots []spot) {
	for call := range script.All(s.Commands().Parse(script.Text{Value: line + cursor}, context)) {
		if name, isTyped := strings.CutSuffix(call.Name.Value, cursor); isTyped {
			call.Command, _ = s.Commands().Find(name)
			spots = append(spots, spot{call, -1})
		} else if last := len(call.Args) - 1; last >= 0 && strings.HasSuffix(call.Args[last].Value, cursor) {
			spots = append(spots, spot{call, last})
		}
	}
	return spots
}

func (s *search) knownCall(line string, context script.Context) (call *script.Call, argument int) {
	for _, at := range slices.Backward(s.spotsIn(line, context)) {
		if at.call.Command != nil {
			return at.call, at.index
		}
	}
	return nil, -1
}

func (s *search) commandLine(line string, context script.Context) {
	spots := s.spotsIn(line, context)
	if len(spots) == 0 {
		return
	}
	call, index := spots[len(spots)-1].call, spots[len(spots)-1].index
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
		s.keysIn(call.Args[param.OfSection].Value)
	case param.Effect != "":
		s.sections(param.Refined.Names())
	case param.Type == command.Bool:
		s.offerAll(Word, "", "true", "false")
	default:
		s.typedValue(&param.Refined)
	}
}
