package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

func commands(t testing.TB) *script.Commands {
	s, err := schema.Load(true)
	if err != nil {
		t.Fatal(err)
	}
	table := script.NewCommands(s)
	table.AddAlias("Hide", "Object.Enable ^")
	return table
}

func textOf(line string) script.Text {
	return script.TextAt(ast.Place{Source: &ast.Source{Text: line}, Span: ast.Span{End: len(line)}})
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"> Get A B, + < 1": "Config.GetValue(Section=A@6 Key=B@8) Command.Add(A=<@13 B=1@15)",
		"hide false":       "Object.Enable(Object=^@0 Enable=false@5)",
		`Eval "Eval ""Log x"""`: `Command.Evaluate(Command=Eval "Log x"@6) ` +
			`Command.Evaluate(Command=Log x@13) Console.Log(Text=x@17)`,
		"Game.Jump high, Log done": "?(=high@10) Console.Log(Text=done@20)",
		"Explode, Log never":       "?()",
	} {
		var got []string
		for call := range script.All(commands(t).Parse(textOf(line), script.InEvent)) {
			name := "?"
			if call.Command != nil {
				name = call.Command.Name
			}
			var args []string
			for _, arg := range call.Args {
				param := ""
				if arg.Param != nil {
					param = arg.Param.Name
				}
				args = append(args, fmt.Sprintf("%s=%s@%d", param, arg.Value, arg.Place.Start))
			}
			got = append(got, name+"("+strings.Join(args, " ")+")")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s\nwant %s", line, strings.Join(got, " "), want)
		}
	}
}

func TestATextThatIsNotAtItsPlaceIsNotExact(t *testing.T) {
	at := textOf("@").Place
	if text := script.NewText("Hero", at).From(1); text.Exact() || text.Place != at || text.Value != "ero" {
		t.Errorf("got %+v", text)
	}
}

// Each text lies within its line, and one that is exact is what stands at its place.
func FuzzParse(f *testing.F) {
	f.Add(`>X.Y EvalIf < "Repeat 2 ""Set &A.B """"c d"""""" "", Hide`)
	table := commands(f)
	f.Fuzz(func(t *testing.T, line string) {
		for call := range script.All(table.Parse(textOf(line), script.InKey)) {
			texts := []script.Text{call.Name, call.Variable}
			for _, arg := range call.Args {
				texts = append(texts, arg.Text, arg.Written)
			}
			for _, text := range texts {
				at := text.Place
				isInLine := 0 <= at.Start && at.Start <= at.End && at.End <= len(line)
				if !isInLine || text.Exact() && at.Text() != text.Value {
					t.Fatalf("%q is placed at %v of %q", text.Value, at.Span, line)
				}
			}
		}
	})
}
