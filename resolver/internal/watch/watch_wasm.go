package watch

import (
	"context"
	"errors"
	"fmt"
)

// Run fails, as WebAssembly has no way to watch files.
func Run(context.Context, Target) error {
	return fmt.Errorf("files cannot be watched in WebAssembly; call Reload: %w", errors.ErrUnsupported)
}
