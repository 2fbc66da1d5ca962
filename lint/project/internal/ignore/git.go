package ignore

import (
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/cfgtool/cfgtool/internal/git"
)

// A status is what git's list of files says of a path.
type status uint8

const (
	unlisted  status = iota // git ignores it
	unchecked               // git was not asked whether it ignores it
	kept
)

// A gitListing is the files that git does not ignore, and their folders. Paths start at the top of the checkout.
type gitListing struct {
	statuses map[string]status
	// folded returns the same paths in one letter case and Unicode form. On Windows and macOS, git's names may differ
	// from the disk's in both.
	folded func() map[string]bool
}

func newGitListing(files []git.File) *gitListing {
	l := &gitListing{statuses: make(map[string]status, len(files)+len(files)/8)}
	l.folded = sync.OnceValue(l.foldPaths)
	for _, file := range files {
		l.statuses[file.Path] = kept
		if file.Unchecked {
			l.statuses[file.Path] = unchecked
		}
		for dir := parentOf(file.Path); dir != "" && l.statuses[dir] == unlisted; dir = parentOf(dir) {
			l.statuses[dir] = kept
		}
	}
	return l
}

// parentOf returns the folder of a relative path, or "" at the top.
func parentOf(name string) string {
	slash := strings.LastIndexByte(name, '/')
	return name[:max(0, slash)]
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (l *gitListing) foldPaths() map[string]bool {
	folded := make(map[string]bool, len(l.statuses))
	for name := range l.statuses {
		folded[fold(name)] = true
	}
	return folded
}

func (l *gitListing) statusOf(name string) status {
	found := l.statuses[name]
	if found == unlisted && l.folded()[fold(name)] {
		return kept
	}
	return found
}
