package build

import (
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

func newBuilder(t *testing.T, config string) (*Builder, *resolver.Config) {
	cfg, err := resolver.LoadBytes("test.ini", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	s := &state.State{}
	b := &Builder{}
	cursor := cfg.Cursor()
	s.Init(cursor, false, 0)
	b.Init(s, plan.NewCache(cursor, plan.NewRegistry(false), &s.Columns, 8))
	return b, cfg
}

func (b *Builder) buildTop(batched bool) error {
	b.Start(batched)
	_, err := b.Build(Request{Section: spec.Reference{Name: "Top"}, Parent: tree.Root})
	return err
}

func TestNoCommandRunsOutsideABatch(t *testing.T) {
	for _, keys := range []string{"ChildList = % Set Log Ran Leaf", "ItemID = % Set Log Ran id"} {
		b, _ := newBuilder(t, "[Top]\nChildList = Leaf # Inner\n[Leaf]\n[Inner]\n"+keys+"\n")
		ran := func() bool { return b.Plans.Cursor.Section("Log").Value("Ran").Exists() }
		if err := b.buildTop(false); err != ErrNeedsBatch || ran() {
			t.Errorf("%s: got %v", keys, err)
		}
		if err := b.buildTop(true); err != nil || !ran() {
			t.Errorf("%s: in a batch, got %v", keys, err)
		}
	}
}

func TestAWriteFromElsewhereStartsTheAttemptAgain(t *testing.T) {
	b, config := newBuilder(t, "[Top]\n")
	err := b.buildTop(false)
	if err := config.Cursor().Section("Top").Set("Weight", "1"); err != nil {
		t.Fatal(err)
	}
	if err := b.Finish(err); err != ErrNeedsBatch {
		t.Errorf("got %v", err)
	}
}
