package layers

import (
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestRepeatedLayersKeepFewCheckpoints(t *testing.T) {
	var version uint64
	options := &loader.Options{Files: loader.NewVolume(nil)}
	b := Builder{
		Run: func(st *State, job loader.Job, _ *Draws) (*loader.Result, error) {
			return loader.New(&st.Store, options, job, storetest.Silent{}).Load()
		},
		NewVersion: func() uint64 { version++; return version },
	}
	source := func(name, text string) loader.Source {
		return loader.Source{Name: name, Text: &ast.Source{Name: name, Text: text}, IsEntry: name == "base"}
	}
	st, err := b.LoadEntry(*storetest.New(), loader.Job{Source: source("base", "[A]\nL = x\n")}, Draws{})
	for i := 0; i < 20 && err == nil; i++ {
		st, err = b.Load(st, source("mod", "[A]\nL += m\n"), new(Draws))
	}
	if err != nil {
		t.Fatal(err)
	}
	checkpoints := 0
	for _, l := range st.Layers() {
		if l.afterLoad != nil {
			checkpoints++
		}
	}
	if len(st.Layers()) != 21 || checkpoints != 3 {
		t.Errorf("%d layers have %d checkpoints", len(st.Layers()), checkpoints)
	}
	st, err = b.Unload(st, "mod")
	if err != nil || storetest.Read(&st.Store, "A.L") != "x" {
		t.Errorf("the mod is not gone: %v", err)
	}
}
