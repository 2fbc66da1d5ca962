//go:build !wasm

package watch_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/resolver/internal/watch"
)

func TestPatienceEnds(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	path := filepath.Join(t.TempDir(), "a.ini")
	var calls []bool
	err := watch.Run(ctx, watch.Target{
		Paths: func() []string { return []string{path} },
		Reload: func(patient bool) (waiting bool) {
			calls = append(calls, patient)
			if !patient {
				stop()
			}
			return patient
		},
	})
	if err != nil || !slices.Equal(calls, []bool{true, false}) {
		t.Errorf("the reloads were patient %v, and the error is %v", calls, err)
	}
}
