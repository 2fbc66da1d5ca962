// Package git runs git on a checkout that may be someone else's.
//
// A checkout's own configuration can name programs for git to run. Every command made here has the file system
// monitor and all transports switched off, and callers use only commands that run no hook, filter or pager.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// repositoryVariables point git at one repository. A hook sets them for its own, which need not be the one in question.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
}

// Command returns a git command for the checkout whose top folder is given.
func Command(ctx context.Context, top string, args ...string) *exec.Cmd {
	// The value is empty because git before 2.35 would run a program called "false".
	options := []string{"-C", top, "-c", "core.fsmonitor=", "--literal-pathspecs"}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	realTop, err := filepath.EvalSymlinks(top)
	if err != nil {
		realTop = top
	}
	cmd.Env = append(cmd.Env,
		// A broken .git must not lead git to a checkout further up.
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(realTop),
		// A partial clone would fetch what it lacks, with programs of its own choice.
		"GIT_ALLOW_PROTOCOL=",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_OPTIONAL_LOCKS=0",
	)
	return cmd
}

// Output runs a command and returns what it prints, without the last line end.
func Output(ctx context.Context, top string, args ...string) (string, error) {
	out, err := Command(ctx, top, args...).Output()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		err = fmt.Errorf("git: %s", bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimRight(string(out), "\r\n"), err
}

// A File is a file, a link or a nested checkout that git does not ignore.
type File struct {
	Path    string // from the top of the checkout
	Tracked bool
	// Unchecked means that git does not track the file, and was not asked whether it ignores it.
	Unchecked bool
}

// mediaExtensions are those of the files that a game has by the thousand.
var mediaExtensions = strings.Fields(".png .jpg .jpeg .webp .qoi .bmp .tga .dds .ktx .ktx2 .basis .ogg .wav .mp3")

// Files returns the files in a folder of a checkout that git tracks or does not ignore.
//
// Git tries every pattern on every untracked file, which takes 200 ms for 20,000 files and 400 patterns. So images
// and sounds are let through unchecked, unless their folder is ignored, and the caller matches them faster.
func Files(ctx context.Context, top, dir string) ([]File, error) {
	args := []string{"ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"}
	for _, extension := range mediaExtensions {
		args = append(args, "--exclude=!*"+extension)
	}
	out, err := Output(ctx, top, append(args, "--", dir)...)
	if err != nil {
		return nil, err
	}
	files := make([]File, 0, strings.Count(out, "\x00"))
	for record := range strings.SplitSeq(out, "\x00") {
		if tag, name, found := strings.Cut(record, " "); found {
			file := File{Path: strings.TrimSuffix(name, "/"), Tracked: tag != "?"}
			file.Unchecked = !file.Tracked && slices.Contains(mediaExtensions, filepath.Ext(name))
			files = append(files, file)
		}
	}
	return files, nil
}

// ExcludeFiles returns the paths of the ignore files that lie outside a checkout's working tree: the user's, and then
// the repository's. It returns none if it finds no repository.
func ExcludeFiles(ctx context.Context, top string) []string {
	var userFile string
	var asking sync.WaitGroup
	asking.Go(func() { userFile = userExcludeFile(ctx, top) })
	repositoryFile, err := repositoryExcludeFile(ctx, top)
	asking.Wait()
	if err != nil {
		return nil
	}
	names := []string{userFile, repositoryFile}
	for i, name := range names {
		if !filepath.IsAbs(name) {
			names[i] = filepath.Join(top, name)
		}
	}
	return names
}

// repositoryExcludeFile asks git only about a linked worktree or a submodule, because starting git takes as long as
// linting a small file. In any other checkout, .git is a folder that holds the objects itself.
func repositoryExcludeFile(ctx context.Context, top string) (string, error) {
	if _, err := os.Stat(filepath.Join(top, ".git", "objects")); err == nil {
		return filepath.Join(".git", "info", "exclude"), nil
	}
	return Output(ctx, top, "rev-parse", "--git-path", "info/exclude")
}

func userExcludeFile(ctx context.Context, top string) string {
	// This fails if the key is not set.
	if name, _ := Output(ctx, top, "config", "--path", "core.excludesFile"); name != "" {
		return name
	}
	dir := os.Getenv("XDG_CONFIG_HOME")
	if dir == "" {
		home, _ := os.UserHomeDir() // Without a home folder the file is not found, which is right.
		dir = filepath.Join(home, ".config")
	}
	return filepath.Join(dir, "git", "ignore")
}
