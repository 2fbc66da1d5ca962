package loader_test

import (
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestALayerIsAppliedAgainFromMemoryOrFromItsFiles(t *testing.T) {
	fsys := fstest.MapFS{"mod.ini": {Data: []byte("[A]\n@more.ini@\n")}, "more.ini": {Data: []byte("K = old\n")}}
	base, options := storetest.New(), &loader.Options{Files: loader.NewVolume(fstest.MapFS{})}
	job := loader.Job{Source: loader.Source{Name: "mod.ini", Volume: loader.NewLayerVolume(fsys)}}
	load := func(want string) *loader.Result {
		t.Helper()
		st := new(base.Fork())
		result, err := loader.New(st, options, job, storetest.Silent{}).Load()
		if got := storetest.Read(st, "A.K"); got != want || err != nil {
			t.Fatalf("got %q with %v, want %q", got, err, want)
		}
		return result
	}
	job.Earlier, job.SameLayer = load("old"), true
	fsys["more.ini"].Data = []byte("K = new\n")
	if load("new").Files[0].Source != job.Earlier.Files[0].Source {
		t.Error("an unchanged file was compiled again")
	}
	job.FromMemory = true
	load("old")
}
