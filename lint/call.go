package lint

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A call is one command in a value or on a % line.
type call struct {
	line     string
	at       ast.Place // of the line, or of all that holds it
	name     string
	nameAt   ast.Span
	variable ast.Span
	args     []command.Argument
	spec     *schema.Command // nil if it is not known
	given    int             // arguments that aliases supply
	first    bool
	inner    bool   // another command runs it, and so has filled in its < and &
	section  string // where a % marks it, the section that it is written in
	source   callSource
}

type callSource uint8

const (
	inCommandKey callSource = iota // OnCreate and the like
	inEvent                        // a track or a trigger, which may also send any text to the game
	inValue                        // after a % in a value
	onItsOwnLine
)

// place returns where a part of the line is written.
func (c *call) place(part ast.Span) ast.Place {
	if c.at.Text() != c.line {
		return c.at
	}
	return ast.Place{Source: c.at.Source, Span: ast.Span{Start: c.at.Start + part.Start, End: c.at.Start + part.End}}
}

// keyReaders are the commands whose first arguments are a section and a key that should be there.
var keyReaders = []string{"Config.GetValue", "Config.GetRawValue", "Config.GetListCount"}

// reads yields the section and the key of each variable and each Get, where both are written out.
func (c *call) reads() iter.Seq2[ast.Span, ast.Span] {
	return func(yield func(section, key ast.Span) bool) {
		written := func(section, key ast.Span) bool {
			return strings.ContainsAny(c.line[section.Start:key.End], `<&^"`) || key.Len() == 0 || yield(section, key)
		}
		dotted := func(start int, name string) bool {
			dot := strings.IndexByte(name, '.')
			return dot < 0 || written(ast.Span{Start: start, End: start + dot}, ast.Span{Start: start + dot + 1, End: start + len(name)})
		}
		if c.spec == nil {
			return
		}
		for _, arg := range c.args {
			text := arg.Of(c.line)
			for name := range command.Variables(text) {
				if !dotted(arg.Start+name.Start, name.Of(text)) {
					return
				}
			}
		}
		switch {
		case c.given > 0 || !slices.Contains(keyReaders, c.spec.Name):
		case len(c.args) == 1:
			dotted(c.args[0].Start, c.args[0].Of(c.line))
		case len(c.args) > 1:
			written(c.args[0].Span, c.args[1].Span)
		}
	}
}

// Command returns the command that a name stands for, or nil, and how many of its arguments aliases supply.
func (p *Pass) Command(name string) (spec *schema.Command, given int) {
	count := func(args string) int { return len(argumentTexts(args, command.Call{Args: ast.Span{End: len(args)}})) }
	for range 8 { // aliases of aliases
		if spec := p.Schema.Command(name); spec != nil && !spec.Removed {
			return spec, given
		}
		if core, args := p.Config.Commands().Find(name); core != nil {
			spec = &schema.Command{Name: core.Name}
			for _, param := range core.Params {
				spec.Params = append(spec.Params, schema.Param{Param: param})
			}
			return spec, given + count(strings.Join(args, " "))
		}
		target, args, _ := strings.Cut(p.alias(name), " ")
		if target == "" {
			break
		}
		name, given = target, given+count(args)
	}
	return p.Schema.Command(name), given
}

// alias looks in the schema, and then in [Console], whose keys the engine makes aliases.
func (p *Pass) alias(name string) string {
	if target := p.Schema.Alias(name); target != "" {
		return target
	}
	for key, v := range p.Cursor.Section("Console").All() {
		if strings.EqualFold(key, name) {
			return v.Raw()
		}
	}
	return ""
}

// CommandNames returns the name of each command and alias that the program can call.
func (p *Program) CommandNames() []string {
	return slices.AppendSeq(p.Schema.CommandNames(), p.Config.Commands().Names())
}

// runners are the commands that run other lines, with the first argument that is one.
var runners = map[string]int{"Command.Evaluate": 0, "Command.EvaluateIf": 1, "Command.Repeat": 1}

func (p *Pass) eachCall(line string, at ast.Place, source callSource, depth int, visit func(*Pass, *call)) {
	first := true
	for written := range command.Calls(line) {
		c := &call{line: line, at: at, name: written.Name.Of(line), nameAt: written.Name, variable: written.Variable, args: slices.Collect(written.Arguments(line)), first: first && depth == 0, inner: depth > 0, source: source}
		c.spec, c.given = p.Command(c.name)
		if visit(p, c); c.spec == nil && source != inCommandKey && first && !strings.Contains(c.name, ".") {
			return // it is text, and its commas mean nothing
		}
		first = false
		for i, arg := range c.args {
			if c.spec == nil || depth > 4 || i+c.given >= len(c.spec.Params) {
				break
			}
			from, runs := runners[c.spec.Name]
			if param := c.spec.Params[i+c.given]; runs && i+c.given >= from && param.Type == command.Text || param.Refined.Form == schema.Line {
				inner := c.place(arg.Span)
				if inner.Text() == `"`+arg.Text+`"` {
					inner.Start, inner.End = inner.Start+1, inner.End-1
				}
				p.eachCall(arg.Text, inner, inCommandKey, depth+1, visit)
			}
		}
	}
}

// checkCalls visits the commands of a key whose type is command.
func (p *Pass) checkCalls(u *Use, visit func(*Pass, *call)) {
	if u.Type.Alternatives[0].Form != schema.Line {
		return
	}
	source := inCommandKey
	if u.Type.Kinds.Meets(p.kinds.track.With(p.kinds.trigger)) {
		source = inEvent
	}
	for item := range u.Value.Items() {
		if !strings.HasPrefix(item.Raw(), "%") && item.Raw() != `"` {
			p.eachCall(item.Raw(), item.Place(), source, 0, visit)
		}
	}
}

// checkWrittenCalls visits the commands that a % marks, whatever their key.
func (p *Pass) checkWrittenCalls(f *File, visit func(*Pass, *call)) {
	if !strings.Contains(f.Text, "%") {
		return
	}
	section := f.first
	inSection := func(p *Pass, c *call) {
		c.section = section
		visit(p, c)
	}
	for i := range f.Nodes {
		n := &f.Nodes[i]
		if n.Kind == ast.Header {
			section = n.SectionName(f.Text).Of(f.Text)
		} else if n.Kind == ast.Command {
			p.eachCall(n.Name.Of(f.Text), f.At(n.Name), onItsOwnLine, 0, inSection)
		}
		if n.Kind != ast.Entry || ast.IsReference(n.Value.Of(f.Text)) {
			continue
		}
		for item := range n.Items(f.Text) {
			if line := item.Of(f.Text); ast.IsCommand(line) {
				if item.Start++; n.Is(ast.Block) {
					line = n.ItemTexts(f.Text)[0]
				}
				p.eachCall(line[1:], f.At(item), inValue, 0, inSection)
			}
		}
	}
}
