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
	format, as *choiceFlag
	eval       bool

	runaways limit.Runaways
	keys     []export.Key // a buffer for [resolveRun.resolvedKeys]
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
		Args: argumentCount(1, 3),
	}
	load := addLoadFlags(cmd)
	r.format = addFormatFlag(cmd, "orx", "json", "plain")
	types := []string{"string", "int", "float", "bool", "vector", "color"}
	r.as = addChoiceFlag(cmd, "as", "", "read one key as a type", types...)
	cmd.Flags().BoolVar(&r.eval, "eval", false, "compute ranges and % values")
	cmd.ValidArgsFunction = load.completeSectionOrKey
	watch := a.addWatchFlag(cmd, load)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return watch.run(cmd.Context(), args[0], func(_ *input, c *resolver.Cursor) error {
			return r.run(c, args[1:])
		})
	}
	return cmd
}

func (r *resolveRun) run(c *resolver.Cursor, args []string) error {
	r.runaways = 0 // A watch runs this again.
	var t target
	if len(args) > 0 {
		t = parseTarget(c, args)
	}
	switch {
	case t.hasKey:
		r.printKey(t)
	case r.as.value != "":
		return errors.New("--as reads one key: give SECTION.KEY")
	case len(args) > 0:
		r.printSection(t.section)
	case r.format.value == "json":
		r.printConfigJSON(c)
	default:
		r.printConfig(c)
	}
	return nil
}

func (r *resolveRun) printConfig(c *resolver.Cursor) {
	var buffer []byte
	separator := ""
	for section := range c.Sections() {
		buffer = append(buffer[:0], separator...)
		buffer = r.appendSection(buffer, section)
		r.stdout.Write(buffer)
		separator = "\n"
	}
}

func (r *resolveRun) printConfigJSON(c *resolver.Cursor) {
	var buffer []byte
	var object jsonObject
	for section := range c.Sections() {
		r.checkUTF8(section.Name(), section.Place)
		buffer = object.appendName(buffer[:0], section.Name())
		buffer = r.appendSectionJSON(buffer, section, "  ")
		r.stdout.Write(buffer)
	}
	r.printLine(object.appendEnd(nil))
}

func (r *resolveRun) printSection(section resolver.Section) {
	if !r.requireSection(section) {
		return
	}
	if r.format.value == "json" {
		r.printLine(r.appendSectionJSON(nil, section, ""))
	} else {
		r.stdout.Write(r.appendSection(nil, section))
	}
}

func (r *resolveRun) printKey(t target) {
	v := t.section.Value(t.key)
	switch err := v.Err(); {
	case err == resolver.ErrNotFound:
		reason := explain.Why(t.section.Explain(t.key))
		r.fail(fmt.Sprintf("%s.%s has no value. %s", t.section.Name(), t.key, reason))
		r.notFound = true
	case err != nil:
		r.report(resolver.Diagnose(err))
	case r.as.value != "":
		r.printTyped(v)
	default:
		printItems(r, v, r.readUntyped, stringFormat)
	}
}

// readUntyped returns an item as it is written, or with --eval as it is computed.
func (r *resolveRun) readUntyped(item resolver.Value) (string, error) {
	if !r.eval {
		return item.Raw(), nil
	}
	text, _ := r.compute(item)
	return text, nil
}

// appendSection appends a section in the format orx or plain.
func (r *resolveRun) appendSection(out []byte, section resolver.Section) []byte {
	write := appendStandalone
	if r.format.value == "plain" {
		write = plain.AppendSection
	}
	out, err := write(section, out, r.resolvedKeys(section))
	if err != nil {
		// Each line says what the format cannot hold.
		for problem := range strings.Lines(err.Error()) {
			r.fail(strings.TrimSpace(problem) + "; --format json can")
		}
	}
	return out
}

func (r *resolveRun) appendSectionJSON(out []byte, section resolver.Section, indent string) []byte {
	object := jsonObject{indent: indent}
	for _, key := range r.resolvedKeys(section) {
		out = object.appendName(out, key.Name)
		out = appendJSONArray(out, key.Items, appendJSONString)
	}
	return object.appendEnd(out)
}

// maxReports bounds the cycles that a dump names, as tracing each may take long.
const maxReports = 2000

// resolvedKeys returns the keys of a section that have a value. The slice is valid until the next call.
func (r *resolveRun) resolvedKeys(section resolver.Section) []export.Key {
	r.keys = r.keys[:0]
	for key, v := range section.All() {
		if v.Exists() {
			r.keys = append(r.keys, export.Key{Name: key, Literal: r.literalToPrint(key, v)})
		} else if len(r.reported) < maxReports && v.Err() != resolver.ErrNotFound {
			r.report(resolver.Diagnose(v.Err()))
		}
	}
	return r.keys
}

func (r *resolveRun) literalToPrint(key string, v resolver.Value) ast.Literal {
	isOrx := r.format.value == "orx"
	literal := literalOf(v)
	if literal.Reference && !isOrx {
		literal.Items = v.RawItems()
	}
	if r.eval && !literal.Reference {
		for i := range literal.Items {
			text, computed := r.compute(v.Item(i))
			if computed && isOrx && strings.HasPrefix(text, "%") {
				text = "%" + text // orx reads %% as a % that starts no command.
			}
			literal.Items[i] = text
		}
	}
	if r.format.value == "json" {
		r.checkEntryUTF8(key, literal.Items, v)
	}
	return literal
}

// compute draws a range or runs a % value, and reports any error.
func (r *resolveRun) compute(item resolver.Value) (text string, computed bool) {
	hadStopped := r.runaways.TooMany()
	if hadStopped && item.IsCommand() {
		return item.Raw(), false
	}
	text, err := item.Compute()
	if err != nil {
		r.report(resolver.Diagnose(err))
	}
	r.runaways.Count(err)
	if r.runaways.TooMany() && !hadStopped {
		r.fail(fmt.Sprintf("%d values have reached a limit, so the other %% values stay as written", r.runaways))
	}
	return text, resolver.Usable(err)
}
