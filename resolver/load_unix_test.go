//go:build unix

package resolver_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestDevicesAndPipesAreNoIncludes(t *testing.T) {
	dir := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	cfg, err := resolver.Load(save(t, filepath.Join(dir, "main.ini"), "@pipe@\n@/dev/zero@\n[A]\nK = 1\n"))
	must(t, err)
	wantDiagnostic(t, cfg, `main.ini:1:1: error: cannot read "pipe": it is a device or a pipe`)
	wantDiagnostic(t, cfg, `main.ini:2:1: error: cannot read "/dev/zero"`)
	wantText(t, cfg.Cursor(), "A.K", "1")
}
