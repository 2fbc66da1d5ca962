package bench

import (
	"path/filepath"
	"testing"

	"github.com/cfgtool/cfgtool/lint"
)

func BenchmarkLint(b *testing.B) {
	each(b, shapes, func(b *testing.B, p project) {
		options := lint.Options{Paths: []string{filepath.Dir(p.entry(b))}}
		for b.Loop() {
			_, err := lint.Run(options)
			must(b, err)
		}
	})
}
