package lsp

import (
	"bytes"
	"context"
	"os"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

// The server works on a snapshot of the disk. An edit that is planned on a stale one would land at old offsets, and a
// watch may not have reported a change yet. So requests that return edits look at the disk themselves.

// freshWorkspace opens a project again, with the open documents, to plan edits to several files.
func (s *server) freshWorkspace(ctx context.Context, root string) (*refactor.Workspace, error) {
	options := project.Options{Dir: s.folder, Unsaved: map[string][]byte{}}
	for _, d := range s.documents {
		if d.uri.IsFile() {
			options.Unsaved[d.path] = []byte(d.source.Text)
		}
	}
	return refactor.Open(ctx, root, options)
}

// recheckIfStale makes the next answer come from the disk as it is now, if a config file that is not open has changed.
func (s *server) recheckIfStale() {
	for _, a := range s.checker.analyses(untilChecked) {
		if slices.ContainsFunc(a.files(), s.isStale) {
			s.checker.diskChanged()
			return
		}
	}
}

func (s *server) isStale(f *model.File) bool {
	if s.documents[f.Path] != nil {
		return false
	}
	data, err := os.ReadFile(f.Path)
	return err != nil || !bytes.Equal(data, f.Encode(f.Text))
}
