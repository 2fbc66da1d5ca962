package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/export"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/plain"
)

type resolveRun struct {
	*app
	format, as *choice
	eval       bool
	runaways   limit.Runaways
	keys       []export.Key
}

func (a *app) resolveCommand() *cobra.Command {
	r := &resolveRun{app: a}
	cmd := &cobra.Command{
		Use:   "resolve FILE [SECTION[.KEY]]",
		Short: "Print values after inheritance",
		Long: `Print values after inheritance: of the whole config, of a section, or of one key.

Sections are printed in orx syntax, which loads again to the same values. One key
is printed bare, an item a line. Ranges and % values stay as written, unless
--eval or --as asks for them to be computed.`,
		Example: `  cfgtool resolve game.ini Guard.Color
  cfgtool resolve game.ini Guard --format json
  cfgtool resolve game.ini Guard.Speed --as float --seed 7
  cfgtool resolve game.ini --load level1.ini --system Platform=windows`,
		Args: arguments(1, 3),
	}
	src := addSource(cmd)
	r.format = addFormat(cmd, "orx", "json", "plain")
	r.as = addChoice(cmd, "as", "", "read one key as a type", "string", "int", "float", "bool", "vector", "color")
	cmd.Flags().BoolVar(&r.eval, "eval", false, "compute ranges and % values")
	cmd.ValidArgsFunction = src.completeTarget(true)
	watch := addWatch(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.printFrom(cmd.Context(), src, args[0], *watch, func(_ *input, c *resolver.Cursor) error { return r.run(c, args[1:]) })
	}
	return cmd
}

func (r *resolveRun) run(c *resolver.Cursor, args []string) error {
	r.runaways = 0
	var t target
	if len(args) > 0 {
		t = parseTarget(c, args)
	}
	switch {
	case t.hasKey:
		r.printKey(t)
	case r.as.word != "":
		return errors.New("--as reads one key: give SECTION.KEY")
	case len(args) == 0:
		r.printAll(c)
	case !r.declared(t.section):
	case r.format.word == "json":
		r.out.Write(append(r.appendObject(nil, t.section, "\n"), '\n'))
	default:
		r.out.Write(r.appendSection(nil, t.section))
	}
	return nil
}

func (r *resolveRun) printAll(c *resolver.Cursor) {
	asJSON := r.format.word == "json"
	var out []byte
	before := ""
	if asJSON {
		r.out.WriteString("{")
		before = "\n  "
	}
	for s := range c.Sections() {
		if out = append(out[:0], before...); asJSON {
			r.checkUTF8(s.Name(), s.Place)
			out, before = r.appendObject(append(appendString(out, s.Name()), ": "...), s, "\n  "), ",\n  "
		} else {
			out, before = r.appendSection(out, s), "\n"
		}
		r.out.Write(out)
	}
	if asJSON {
		r.out.WriteString("\n}\n")
	}
}

// resolved returns the keys of a section that have a value. The slice lasts until the next call.
func (r *resolveRun) resolved(s resolver.Section) []export.Key {
	r.keys = r.keys[:0]
	for key, v := range s.All() {
		if v.Exists() {
			r.keys = append(r.keys, export.Key{Name: key, Literal: r.literal(key, v)})
		} else if err := v.Err(); err != resolver.ErrNotFound && len(r.reported) < maxReports {
			r.report(resolver.Diagnose(err))
		}
	}
	return r.keys
}

// maxReports bounds the cycles that a dump names, as tracing each may take long.
const maxReports = 2000

func (r *resolveRun) literal(key string, v resolver.Value) ast.Literal {
	literal := literalOf(v)
	if r.format.word != "orx" && literal.Reference {
		literal.Items = v.RawItems()
	}
	if r.eval && !literal.Reference {
		for i := range literal.Items {
			text, computed := r.compute(v.Item(i))
			if computed && r.format.word == "orx" && strings.HasPrefix(text, "%") {
				text = "%" + text
			}
			literal.Items[i] = text
		}
	}
	if r.format.word == "json" {
		r.checkUTF8(key, v.Place)
		for i, item := range literal.Items {
			r.checkUTF8(item, v.Item(i).Place)
		}
	}
	return literal
}

func (r *resolveRun) compute(item resolver.Value) (text string, computed bool) {
	if r.runaways.TooMany() && item.IsCommand() {
		return item.Raw(), false
	}
	text, err := item.Compute()
	if err != nil {
		r.report(resolver.Diagnose(err))
	}
	stopped := r.runaways.TooMany()
	if r.runaways.Count(err); r.runaways.TooMany() && !stopped {
		r.fail(fmt.Sprintf("%d values have reached a limit, so the other %% values stay as written", r.runaways))
	}
	return text, resolver.Usable(err)
}

func (r *resolveRun) appendSection(out []byte, s resolver.Section) []byte {
	write := appendStandalone
	if r.format.word == "plain" {
		write = plain.AppendSection
	}
	out, err := write(s, out, r.resolved(s))
	if err != nil {
		for problem := range strings.Lines(err.Error()) {
			r.fail(strings.TrimSpace(problem) + "; --format json can")
		}
	}
	return out
}

func (r *resolveRun) appendObject(out []byte, s resolver.Section, lineStart string) []byte {
	keys := r.resolved(s)
	if len(keys) == 0 {
		return append(out, "{}"...)
	}
	before := byte('{')
	for _, k := range keys {
		out = append(append(append(out, before), lineStart...), "  "...)
		out, before = appendArray(append(appendString(out, k.Name), ": "...), k.Items, appendString), ','
	}
	return append(append(out, lineStart...), '}')
}

func (r *resolveRun) printKey(t target) {
	v := t.section.Value(t.key)
	if err := v.Err(); err == resolver.ErrNotFound {
		r.fail(fmt.Sprintf("%s.%s has no value. %s", t.section.Name(), t.key, explain.Why(t.section.Explain(t.key))))
		r.unanswered = true
		return
	} else if err != nil {
		r.report(resolver.Diagnose(err))
		return
	}
	if r.as.word != "" {
		r.printTyped(v)
		return
	}
	printItems(r, v, func(item resolver.Value) (string, error) {
		if !r.eval {
			return item.Raw(), nil
		}
		text, _ := r.compute(item)
		return text, nil
	}, textForms)
}
