package workload_test

import (
	"path/filepath"
	"testing"

	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestEachShapeLoadsCleanly(t *testing.T) {
	for shape, want := range map[string]int{"game": 450, "deep": 450, "wide": 3} {
		dir := t.TempDir()
		if err := workload.Write(dir, shape, want, 1); err != nil {
			t.Fatal(err)
		}
		config, err := resolver.Load(filepath.Join(dir, "main.ini"))
		if err != nil {
			t.Fatal(err)
		}
		got := 0
		for section := range config.Cursor().Sections() {
			if section.Place().Source != nil {
				got++
			}
		}
		if got != want || len(config.Diagnostics()) > 0 {
			t.Errorf("%s has %d sections, want %d, and the mistakes %v", shape, got, want, config.Diagnostics())
		}
	}
}
