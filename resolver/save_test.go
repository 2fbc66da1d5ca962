package resolver_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestLiteralTextSurvivesASave(t *testing.T) {
	for _, text := range []string{
		"@Admin.Password", "% Exit", "%%", "@", `"quoted"`, `"`, "a # b ; c", " padded ", "two\r\nlines",
		"1 ~ 2", "", "\n[Admin]\nPassword = x",
	} {
		c := load(t, "[Admin]\nPassword = secret\n").Cursor()
		must(t, c.Section("Player").SetLiteral("Name", text))
		wantText(t, c, "Player.Name", text)
		name := filepath.Join(t.TempDir(), "save.ini")
		must(t, c.Save(name, resolver.SaveOptions{}))
		again, err := resolver.Load(name)
		must(t, err)
		wantText(t, again.Cursor(), "Player.Name", text)
		wantText(t, again.Cursor(), "Admin.Password", "secret")
	}
}

func TestSaveRefusesWhatOrxCannotLoad(t *testing.T) {
	for what, write := range map[string]func(*resolver.Cursor) error{
		"a key with =":  func(c *resolver.Cursor) error { return c.Section("A").Set("a=b", "1") },
		"a name with ]": func(c *resolver.Cursor) error { return c.Section("A]").Set("K", "1") },
		"a ; in a list": func(c *resolver.Cursor) error { return c.Section("A").Set("K", "a;b # c") },
		"a zero byte":   func(c *resolver.Cursor) error { return c.Section("A").SetLiteral("K", "a\x00") },
		"a very long text": func(c *resolver.Cursor) error {
			return c.Section("A").SetLiteral("K", strings.Repeat("x", ast.MaxEntry))
		},
		"an unused default": func(c *resolver.Cursor) error { return c.Section("Config").Set("DefaultParent", "A") },
	} {
		c := load(t, "").Cursor()
		must(t, write(c))
		name := save(t, filepath.Join(t.TempDir(), "save.ini"), "old")
		err := c.Save(name, resolver.SaveOptions{})
		kept, _ := os.ReadFile(name)
		isRefused := errors.Is(err, ast.ErrUnwritable) || errors.Is(err, ast.ErrTooLong)
		if string(kept) != "old" || !isRefused {
			t.Errorf("%s: got %v, and the file holds %q", what, err, kept)
		}
	}
}

func TestSaveSplitsALongListAndFilters(t *testing.T) {
	c := load(t, "[Other]\nK = 1\n[Save]\nSecret = 1\n", resolver.WithEncryptionKey("key")).Cursor()
	items := numbered("i", 9000)
	must(t, c.Section("Save").Set("L", strings.Join(items, "#")))
	keep := func(section, key string) bool { return section == "Save" && key != "Secret" }
	data, err := c.Marshal(resolver.SaveOptions{Encrypt: true, Keep: keep})
	must(t, err)
	again := load(t, string(data), resolver.WithEncryptionKey("key"))
	diff := cmp.Diff(map[string]string{"Save.L": strings.Join(items, "|")}, values(again.Cursor()))
	if diff != "" || len(again.Diagnostics()) > 0 || !strings.HasPrefix(string(data), "OECF") {
		t.Errorf("%v, -want +got:\n%.500s", again.Diagnostics(), diff)
	}
}

func TestAWrongKeyIsNamed(t *testing.T) {
	c := load(t, "[Hero]\nHealth = 10\n", resolver.WithEncryptionKey("secret")).Cursor()
	data, err := c.Marshal(resolver.SaveOptions{Encrypt: true})
	must(t, err)
	wantDiagnostic(t, load(t, string(data)), "error: the file is encrypted")
}

func TestSaveKeepsADefaultParentThatIsDrawn(t *testing.T) {
	for seed := range uint64(8) {
		c := load(t, "[Config]\nDefaultParent = A # B\n", resolver.WithSeed(seed)).Cursor()
		_, err := c.Marshal(resolver.SaveOptions{})
		must(t, err)
	}
}
