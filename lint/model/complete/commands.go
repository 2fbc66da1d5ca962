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

// cursorMark is added to the typed text before it is parsed, so that a word is there even if none of it is typed yet.
const cursorMark = "\x01"

// CallAt returns the innermost known command that an offset is in, or nil, and the index of the argument there.
// That counts the arguments that an alias supplies, and is -1 in the command's name. The call ends at the offset.
func CallAt(view *model.View, file *model.File, offset int) (call *script.Call, argument int) {
	s, n := newCompleter(view, file, offset)
	switch {
	case s.inComment(n):
	case s.enterValue(n):
		t := view.Game.TypeOfEntry(file.Name, s.section, n.Name.Of(file.Text))
		if line, context, isLine := s.commandLineIn(n, t); isLine {
			return s.knownCall(line, context)
		}
	case strings.HasPrefix(s.text(), "%"):
		return s.knownCall(s.text()[1:], script.OnOwnLine)
	}
	return nil, nameIndex
}

// commandLineIn returns the typed item of an entry as the engine would run it, if it is a command line.
func (s *completer) commandLineIn(n *ast.Node, t *schema.KeyType) (line string, context script.Context, isLine bool) {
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
	case t.Has(schema.Event):
		return line, script.InEvent, !isReference
	}
	isFreeText := t.Key == nil || t.Has(schema.Text)
	return line, script.InOwnKey, isFreeText && s.looksLikeLine(line)
}

// looksLikeLine reports whether a text of no known type starts as a command line. Games keep those to run them later.
func (s *completer) looksLikeLine(text string) bool {
	first, _, hasArguments := strings.Cut(text, " ")
	found, _ := s.Commands().Find(first)
	if found != nil && hasArguments || strings.HasPrefix(text, ">") {
		return true
	}
	startsName := func(name string) bool { return strings.HasPrefix(name, first) }
	return strings.Contains(first, ".") && slices.ContainsFunc(s.Commands().Names(), startsName)
}

// nameIndex stands for a call's name where the index of an argument is expected.
const nameIndex = -1

// An argumentRef is an argument of a call, or its name.
type argumentRef struct {
	call  *script.Call
	index int
}

// callsAtEnd returns the calls that the end of a line is in, the outermost first.
func (s *completer) callsAtEnd(line string, context script.Context) (refs []argumentRef) {
	parsed := s.Commands().Parse(script.Text{Value: line + cursorMark}, context)
	for call := range script.All(parsed) {
		if name, isTyped := strings.CutSuffix(call.Name.Value, cursorMark); isTyped {
			call.Command, _ = s.Commands().Find(name)
			refs = append(refs, argumentRef{call, nameIndex})
		} else if last := len(call.Args) - 1; last >= 0 && strings.HasSuffix(call.Args[last].Value, cursorMark) {
			refs = append(refs, argumentRef{call, last})
		}
	}
	return refs
}

// knownCall returns the innermost call at the end of a line whose command is known.
func (s *completer) knownCall(line string, context script.Context) (call *script.Call, argument int) {
	for _, at := range slices.Backward(s.callsAtEnd(line, context)) {
		if at.call.Command != nil {
			return at.call, at.index
		}
	}
	return nil, nameIndex
}

// commandLine offers what could end the last word of a command line.
func (s *completer) commandLine(line string, context script.Context) {
	refs := s.callsAtEnd(line, context)
	if len(refs) == 0 {
		return
	}
	innermost := refs[len(refs)-1]
	call, index := innermost.call, innermost.index
	word := call.Name.Value
	if index != nameIndex {
		word = call.Args[index].Value
	}
	s.narrowTo(strings.TrimSuffix(word, cursorMark))
	switch {
	case strings.Contains(word, "&"):
		s.skipPast("&")
		s.variable()
	case index == nameIndex:
		s.commands()
	case call.Args[index].Param != nil:
		s.argument(call, index)
	}
}

func (s *completer) commands() {
	for _, name := range s.Commands().Names() {
		choice := Choice{Text: name, Category: Command}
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
func (s *completer) variable() {
	if !strings.Contains(s.text(), ".") {
		s.keysOf(command.VariableSection)
	}
	s.dottedKey()
}

// argument offers the values that a command's parameter takes.
func (s *completer) argument(call *script.Call, index int) {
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
		s.valuesOfType(&param.Refined)
	}
}
