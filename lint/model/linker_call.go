package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// calls links the commands of a line, their variables and their arguments.
func (l *linker) calls(calls []*script.Call) {
	outer := l.holder
	defer func() { l.holder = outer }()
	for call := range script.All(calls) {
		l.holder.Type = nil
		l.holder.Call = call
		if l.onCall != nil {
			l.onCall(call)
		}
		if call.IsText() && !l.commands.IsAlias(call.Name.Value) {
			l.words(call.Line, InCommand)
			continue
		}
		if !script.IsComputed(call.Name.Value) || call.Command != nil {
			l.send(l.start(call.Name, InCommand, CommandCategory))
		}
		if call.Variable.Value != "" {
			l.variable(call.Variable, schema.Writes)
		}
		for i := range call.Args {
			l.argument(call, i)
		}
	}
}

// variable links Key, .Key or Section.Key, after a > or a &.
func (l *linker) variable(text script.Text, effect schema.Effect) {
	if strings.Contains(text.Value, ".") {
		l.dottedKey(text, effect)
		return
	}
	l.key(untracedText(command.VariableSection), text, effect)
}

func (l *linker) dottedKey(text script.Text, effect schema.Effect) {
	section, key, _ := text.Cut('.')
	l.sectionArgument(section, effect, nil)
	l.key(section, key, effect)
}

// isCurrentSection reports whether a command takes a text for the section that is being read.
func isCurrentSection(text string) bool { return text == "" || text[0] == '@' }

func (l *linker) sectionArgument(text script.Text, effect schema.Effect, as *schema.Alternative) {
	switch {
	case isCurrentSection(text.Value):
	case script.IsComputed(text.Value):
		l.computed(text)
	default:
		l.section(text, InCommand, effect, as)
	}
}

// key links the key of a section that a command reads or writes.
func (l *linker) key(section, key script.Text, effect schema.Effect) {
	if script.IsComputed(key.Value) {
		l.computed(key)
		return
	}
	link := l.start(key, InCommand, KeyCategory)
	link.Effect = effect
	switch {
	case script.IsComputed(section.Value):
	case !isCurrentSection(section.Value):
		link.Target.Section, _, _ = strings.Cut(section.Value, "@")
	case link.Call.Context == script.InValue || link.Call.Context == script.OnOwnLine:
		link.Target.Section = l.holder.Section
		link.ThroughHeirs = true
	}
	l.send(link)
}

func (l *linker) argument(call *script.Call, index int) {
	arg := &call.Args[index]
	param := arg.Param
	isDotted := param != nil && len(call.Args) <= call.Command.Dotted
	switch {
	case param != nil && param.Refined.Has(schema.Line): // its calls come next
	case isDotted && index == 0:
		l.dottedArgument(arg.Text, param.Effect)
	case param != nil && param.NamesKey && !isDotted:
		l.key(call.Args[param.OfSection].Text, arg.Text, param.Effect)
	case param != nil && param.Effect != "" && !isDotted:
		l.sectionArgument(arg.Text, param.Effect, param.Refined.Find(schema.Section, schema.Name))
	case script.IsComputed(arg.Value):
		l.computed(arg.Text)
	case param != nil && param.Refined.Links() && !isDotted:
		if !isCurrentSection(arg.Value) {
			l.typed(arg.Text, InCommand, &param.Refined)
		}
	case index < call.Supplied: // its words are linked where the alias is defined
	case param == nil || param.Type == command.Text || param.Type == command.Number:
		l.untyped(arg.Text, InCommand)
	}
}

func (l *linker) dottedArgument(text script.Text, effect schema.Effect) {
	if strings.HasPrefix(text.Value, "&") || !strings.Contains(text.Value, ".") {
		l.computed(text)
		return
	}
	l.dottedKey(text, effect)
}

// computed links the variables of a text that is put together when its command runs, and the fixed parts around them.
func (l *linker) computed(text script.Text) {
	done := 0
	for name := range command.Variables(text.Value) {
		if name.Start >= done {
			l.words(text.Until(name.Start).From(done), InCommand)
			l.variable(text.Slice(name), schema.Reads)
			done = name.End
		}
	}
	l.words(text.From(done), InCommand)
}
