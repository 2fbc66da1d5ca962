package resolver_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

func TestLimits(t *testing.T) {
	chain := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	longArguments := "[A]\nK = " + strings.Repeat("x", 16_000) + "\n% Repeat 5000 \"Return &&A.K\""
	manySteps := strings.Repeat("% Repeat 900000 \"\"\n\n", 6)
	included := map[string]string{"lines.ini": strings.Repeat("\n", resolver.MaxLines+1)}
	for i := range resolver.MaxIncludeDepth + 1 {
		included[fmt.Sprint("deep", i, ".ini")] = fmt.Sprintf("@deep%d.ini@\n", i+1)
	}
	for i := range 40 { // each includes the next twice
		included[fmt.Sprint(i, ".ini")] = fmt.Sprintf("@%d.ini@\n@%[1]d.ini@\n", i+1)
	}
	for text, want := range map[string]string{
		"@0.ini@":                                       "a config may load 50000 files",
		chain("[S%d@S%d]\n", 5000):                      "is more than 4096 long",
		chain("[S%d]\nK = @S%d\n", 4200):                "is more than 4096 long",
		"% Repeat -1 \"\"":                              "more than 1000000 steps",
		"% Repeat 70000 \"> Return 1\"":                 "more than 65536 values on the stack",
		"% Set A K x, Repeat 40 \"Set A K &&A.K&&A.K\"": "more than 65536 bytes of arguments",
		"% Command.AddAlias Go Eval Go, Go":             "more than 200 commands inside each other",
		"@deep0.ini@":                                   "includes may be 100 deep",
		"@lines.ini@":                                   "250 MiB and 5000000 lines",
		longArguments:                                   "more than 67108864 bytes of text",
		manySteps:                                       "the commands of one load may take 5000000 steps",
	} {
		wantDiagnostic(t, load(t, text, resolver.WithFS(files(included))), want)
	}
}

func TestHugeFileIsRefusedUnread(t *testing.T) {
	name := save(t, filepath.Join(t.TempDir(), "huge.ini"), "")
	must(t, os.Truncate(name, resolver.MaxBytes+1))
	if _, err := resolver.Load(name); !errors.Is(err, resolver.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestDecodeRefusesListsThatDouble(t *testing.T) {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "[S%d]\nParts = S%d # S%[2]d\n", i, i+1)
	}
	type item struct{ Parts []item }
	err := load(t, text.String()+"[S40]\n").Cursor().Section("S0").Decode(new(item))
	if !errors.Is(err, resolver.ErrLimit) || !strings.Contains(err.Error(), "100000 sections") {
		t.Errorf("got %.300v", err)
	}
}

func TestPoppingMoreThanEarlierLinesKeepIsAnError(t *testing.T) {
	c := load(t, "").Cursor()
	_, err := c.Eval(`Repeat 2000 "> Return 1"`)
	must(t, err)
	for range command.KeptStack {
		_, err = c.Eval("Return <")
		must(t, err)
	}
	if _, err := c.Eval("Return <"); err == nil || !strings.Contains(err.Error(), "finds the stack empty") {
		t.Errorf("got %v", err)
	}
}
