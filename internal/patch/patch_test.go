package patch_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/patch"
)

var acts = regexp.MustCompile(`(?m)^\s*::|##\[|##vso\[|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\x{80}-\x{9f}]|\r[^\n]`)

func TestAPatchAppliesAndStaysText(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs git, and file names that Windows refuses")
	}
	encrypted := (&ast.Source{Key: ast.DefaultKey}).Encode("[Secret]\nK=1\n")
	for _, test := range []struct {
		name, data string
		binary     bool
	}{
		{"a.ini", "[A]\nK=1\n", false},
		{"a b.ini", "\xef\xbb\xbf[A]\r\n\tK=1\r\nL=\xe9", false},
		{"\x1b[2J\n::error::##[group]é\".ini", "[A]\nK=1\n", false},
		{"a.ini", "[A]\n::error::x = 1\nK=1\n", true},
		{"a b.ini", "[A]\nK=1 ; ##[error]x\n", true},
		{"a.ini", "[A]\nK=1 ; ##vso[task.complete]\n", true},
		{"\x1b.ini", "[A]\nK=1 ; \x1b[2J\n" + strings.Repeat("; 0123456789 abcdefghijklmnopqrstuvwxyz\n", 9), true},
		{"a.ini", "[A]\nK=1 ; \u009b2J\n", true},
		{"a.ini", "[A]\rK=1\r::error::x = 1\r", true},
		{"a.ini", "\xff\xfeK\x00=\x001\x00", true},
		{"a.ini", string(encrypted), true},
	} {
		src := ast.Decode(test.name, []byte(test.data), "")
		text := strings.Replace(src.Text, "K=1", "K = 1", 1)
		exact := patch.Exact(src, text)
		if found := acts.FindString(exact + patch.Readable(src, text)); found != "" {
			t.Errorf("the patch of %q lets %q through", test.data, found)
		}
		if strings.Contains(exact, "GIT binary patch") != test.binary || strings.Contains(exact, "Secret") {
			t.Errorf("the patch of %q is\n%s", test.data, exact)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, test.name), []byte(test.data), 0o644); err != nil {
			t.Fatal(err)
		}
		apply := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
		apply.Dir, apply.Stdin = dir, strings.NewReader(exact)
		out, err := apply.CombinedOutput()
		if got, _ := os.ReadFile(filepath.Join(dir, test.name)); err != nil || !bytes.Equal(got, src.Encode(text)) {
			t.Errorf("%q becomes %q (%v, %s) by\n%s", test.data, got, err, out, exact)
		}
	}
}
