package resolver_test

import (
	"errors"
	"testing"
)

func TestWatchSaysThatItCannot(t *testing.T) {
	if err := load(t, "").Watch(t.Context()); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}
