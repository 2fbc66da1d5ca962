package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// All commands share one stack, which outlasts a line.
// So a < is surely wrong only if nothing in the game leaves a value there.

// A stack follows the depth of the command stack through some lines.
type stack struct {
	pushed    []*script.Call // the call that pushed each value that is left
	emptyPops []ast.Place    // the pops that found nothing
	// opaque means that a line may push or pop in a way that cannot be seen.
	opaque bool
}

func (s *stack) run(calls []*script.Call) {
	for _, call := range calls {
		if call.Command == nil && call.Pushes == 0 && !strings.Contains(call.Name.Value, ".") {
			return // text for the game, or another rule's finding
		}
		texts := []script.Text{call.Variable}
		for _, arg := range call.Args {
			texts = append(texts, arg.Written)
			isLine := arg.Param != nil && arg.Param.Refined.Has(schema.Line)
			if isLine && strings.Contains(arg.Value, ">") {
				s.opaque = true
			}
		}
		for _, text := range texts {
			for i := range len(text.Value) {
				if text.Value[i] == '<' {
					s.pop(text.Slice(ast.Span{Start: i, End: i + 1}).Place)
				}
			}
		}
		for range call.Pushes {
			s.pushed = append(s.pushed, call)
		}
	}
}

func (s *stack) pop(at ast.Place) {
	if len(s.pushed) == 0 {
		s.emptyPops = append(s.emptyPops, at)
	} else {
		s.pushed = s.pushed[:len(s.pushed)-1]
	}
}

// stacksOf runs the command lines of a section: the times of a track in order, and each other key by itself.
func stacksOf(p *rule.Pass, s *model.Section) (stacks []*stack) {
	type timed struct {
		time  float64
		calls []*script.Call
	}
	var track []timed
	for key, v := range p.Config(s.Name).All() {
		if !usesStack(v) {
			continue
		}
		t := p.TypeOf(key, s.Kinds)
		time, _, isTime := value.Float(key)
		var shared *stack
		for text := range script.Items(v) {
			isComputed := ast.IsCommand(text.Value)
			if !hasStackMark(text.Value) {
				continue
			}
			if isComputed {
				text = text.From(1)
			}
			calls := p.Commands().Parse(text, script.InOwnKey)
			switch {
			case isTime && t.Has(schema.Event) && !isComputed:
				track = append(track, timed{time, calls})
				continue
			case shared == nil || isComputed || t.Key != nil && !t.List:
				shared = &stack{opaque: !isComputed && !t.Has(schema.Line, schema.Event)}
				stacks = append(stacks, shared)
			}
			shared.run(calls)
		}
	}
	if track != nil {
		slices.SortStableFunc(track, func(a, b timed) int { return cmp.Compare(a.time, b.time) })
		whole := &stack{}
		for _, entry := range track {
			whole.run(entry.calls)
		}
		stacks = append(stacks, whole)
	}
	return stacks
}

// stackSharing is whether any script of a game leaves values on the stack,
// and whether any takes some that it has not pushed.
type stackSharing struct{ leaves, takes bool }

var sharedStack = &rule.Fact[stackSharing]{
	Name:         "values that scripts share on the stack",
	SameInLevels: true,
	Compute:      findStackSharing,
}

func findStackSharing(p *rule.Pass) (sharing stackSharing) {
	p.Reads.AddAnything()
	for s := range p.Sections() {
		if !s.HasHeirs || !s.Named.Empty() {
			for _, stack := range stacksOf(p, s) {
				sharing.leaves = sharing.leaves || len(stack.pushed) > 0
				sharing.takes = sharing.takes || len(stack.emptyPops) > 0
			}
		}
	}
	sharing.leaves = sharing.leaves || slices.ContainsFunc(p.Code.Literals(), func(l project.Literal) bool {
		return strings.HasPrefix(l.Text, "> ")
	})
	return sharing
}

var commandStack = &rule.Rule{
	Name:      "command-stack",
	Severity:  ast.Warning,
	Summary:   "A < with nothing to pop, or a > that nothing pops",
	Unanimous: true,
	Needs:     []rule.AnyFact{sharedStack, mayUseStack},
	Section:   checkStackUse,
}

// mayUseStack spares a game without such scripts a look at each of its values.
var mayUseStack = &rule.Fact[bool]{
	Name:         "any file has the marks of the stack",
	SameInLevels: true,
	Compute:      func(p *rule.Pass) bool { return p.AnyFileContains("<") || p.AnyFileContains(">") },
}

// checkStackUse looks at a section that itself has a line that pushes or pops.
func checkStackUse(p *rule.Pass, s *model.Section) {
	if !mayUseStack.Of(p) {
		return
	}
	if slices.ContainsFunc(p.OwnKeys(s.Name), func(key string) bool { return usesStack(p.Value(s.Name, key)) }) {
		checkStacks(p, s)
	}
}

// usesStack reports whether any item of a value has the mark of a push or a pop.
func usesStack(v resolver.Value) bool {
	for i := range v.Len() {
		if hasStackMark(v.Item(i).Raw()) {
			return true
		}
	}
	return false
}

func hasStackMark(text string) bool {
	return strings.IndexByte(text, '<') >= 0 || strings.IndexByte(text, '>') >= 0
}

func checkStacks(p *rule.Pass, s *model.Section) {
	for _, stack := range stacksOf(p, s) {
		switch {
		case stack.opaque:
		case len(stack.emptyPops) > 0:
			d := p.Reportf(stack.emptyPops[0],
				"nothing before this < pushes a value, so orx puts an error's text in its place; "+
					"start the command that gives the value with >")
			// An heir may add the line that pushes, and so may any script that leaves a value.
			isInherited := s.HasHeirs && s.Reach.Meets(p.Schema.Named("Track"))
			if len(stack.pushed) == 0 && (isInherited || sharedStack.Of(p).leaves) {
				d.Severity = ast.Hint
			}
		case len(stack.pushed) > 0 && !s.HasHeirs && !sharedStack.Of(p).takes:
			hintf(p, stack.pushed[0].Name.Place,
				"no < pops what this pushes, so the stack grows at each run; remove the >")
		}
	}
}
