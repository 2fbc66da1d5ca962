package review_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/internal/revision"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
	"github.com/cfgtool/cfgtool/review"
	"github.com/cfgtool/cfgtool/review/preview"
)

// TestLimits gives each input of the editing and reviewing tools more than it takes. Each case runs in a process of its
// own, which has a cap on memory and on processor time.
func TestLimits(t *testing.T) {
	isCapped := os.Getenv(cappedVariable) != ""
	var binary string
	if !isCapped {
		binary = buildTests(t)
	}
	for _, test := range []struct {
		name string
		run  func(*testing.T) string
		want string
	}{
		{"json", hugeJSON, "more than 1000000 items"},
		{"condition", hugeCondition, "a test may have 4096 bytes"},
		{"pattern", hugePattern, "a pattern may have 4096 bytes"},
		{"commands", endlessCommands, "1000000 steps"},
		{"show-depth", deepTree, "too deep to show here"},
		{"show-size", hugeTree, "too many parts"},
		{"graph", hugeGraph, "Edges are missing"},
		{"image", hugeImage, "at most as many pixels as 8192x8192"},
		{"gif", hugeGIF, "a GIF may have 16384"},
		{"children", doublingChildren, "only the first 1024 children"},
		{"revision-tree", doublingFolders, "500000 files and folders"},
		{"revision-file", hugeFileAtRevision, "may have 250 MiB"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if !isCapped {
				t.Parallel()
				runCapped(t, binary)
			} else if got := test.run(t); !strings.Contains(got, test.want) {
				t.Errorf("there is no %q in %.500s", test.want, got)
			}
		})
	}
}

const cappedVariable = "CFGTOOL_TEST_CAPPED"

// buildTests builds this package's tests without the race detector, which cannot run under a cap on memory.
func buildTests(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "review.test")
	if out, err := exec.Command("go", "test", "-c", "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return binary
}

// runCapped runs the current test again in a new process.
func runCapped(t *testing.T, binary string) {
	const script = `ulimit -d 1000000 && ulimit -t 60 && exec "$0" -test.v -test.run "$1"` // kilobytes and seconds
	cmd := exec.Command("sh", "-c", script, binary, "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), cappedVariable+"=1")
	out, err := cmd.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("=== RUN   "+t.Name())) {
		t.Errorf("%v: %.2000s", err, out)
	}
}

// repeat fills a format with each number below count and the next.
func repeat(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func mainProgram(t *testing.T, files fileTexts) *model.Program {
	p := versionOf(t, files).Project
	m, err := model.Analyze(t.Context(), p, p.Games, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m.Games[0].Main()
}

func hugeJSON(*testing.T) string {
	text := `{"A": {"K": [` + strings.Repeat("1,", 50_000_000) + `1]}}`
	_, err := refactor.ReadAssignments(&ast.Source{Name: "a.json", Text: text})
	return fmt.Sprint(err)
}

func hugeCondition(*testing.T) string {
	_, err := review.ParseCondition("K=" + strings.Repeat("1#", 1_000_000))
	return fmt.Sprint(err)
}

func hugePattern(t *testing.T) string {
	program := mainProgram(t, fileTexts{"game.ini": creatures})
	_, err := review.Query{Pattern: strings.Repeat("*a", 1_000_000)}.Select(program.NewCursor())
	return fmt.Sprint(err)
}

func endlessCommands(t *testing.T) string {
	config := "[Base]\nK = % Repeat -1 Math.Add 1 1\n" + repeat("[S%[1]d@Base]\n", 10_000)
	query := review.Query{Where: []review.Condition{{Key: "K", Operator: review.NotEqual, Items: []string{"1"}}}}
	_, err := query.Select(mainProgram(t, fileTexts{"game.ini": config}).NewCursor())
	return fmt.Sprint(err)
}

func deepTree(t *testing.T) string {
	program := mainProgram(t, fileTexts{"game.ini": repeat("[S%d]\nChildList = S%d # S%[2]d\n", 10_000)})
	return review.Show(program.NewView(), "S0").Text(false)
}

// sharedList has 1,000 objects that each inherit a list of 1,000 children.
func sharedList(t *testing.T) *model.Program {
	const count = 1000
	config := "[Scene]\nChildList = " + repeat("Heir%[1]d # ", count) + "Leaf0\n" +
		"[Base]\nChildList = " + repeat("Leaf%[1]d # ", count) + "Leaf0\n" +
		repeat("[Heir%[1]d@Base]\n[Leaf%[1]d]\n", count)
	return mainProgram(t, fileTexts{"game.ini": config})
}

func hugeTree(t *testing.T) string { return review.Show(sharedList(t).NewView(), "Scene").Text(false) }

func hugeGraph(t *testing.T) string {
	p := sharedList(t)
	options := review.GraphOptions{Around: "Scene", Edges: review.OptionalEdges, Game: p.Game, Files: p.Files}
	return review.NewGraph(p.NewCursor(), options).Tree()
}

// drawA returns the error or the notes of a picture of the section A.
func drawA(t *testing.T, files fileTexts, format preview.Format) string {
	picture, err := preview.Draw(mainProgram(t, files).NewView(), "A", preview.Options{Format: format})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(picture.Notes)
}

func hugeImage(t *testing.T) string {
	const side = "\x00\x00\x4e\x20" // 20,000
	image := "qoif" + side + side + "\x04\x00" + strings.Repeat("\xfd", 1000)
	return drawA(t, fileTexts{"game.ini": "[A]\nGraphic = @\nTexture = a.qoi\n", "a.qoi": image}, preview.PNG)
}

func hugeGIF(t *testing.T) string {
	const config = "[A]\nAnimationSet = Set\n" +
		"[Set]\nTexture = pixel\nTextureSize = (200, 100)\nFrameSize = (1, 1)\nKeyDuration = 1\nStartAnim = Run\n"
	return drawA(t, fileTexts{"game.ini": config}, preview.GIF)
}

func doublingChildren(t *testing.T) string {
	config := "[A]\nChildList = S0\n" + repeat("[S%d]\nGraphic = @\nTexture = pixel\nChildList = S%d # S%[2]d\n", 60)
	return drawA(t, fileTexts{"game.ini": config + "[S60]\n"}, preview.PNG)
}

// gitWithInput runs git on a checkout, and returns the line that it prints.
func gitWithInput(t *testing.T, repo gittest.Folder, input string, args ...string) string {
	cmd := exec.Command("git", append([]string{"-C", repo.Path}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func doublingFolders(t *testing.T) string {
	repo := gittest.NewCheckout(t, fileTexts{"game.ini": "[A]\n"})
	tree := strings.TrimSpace(repo.Git("rev-parse", "HEAD^{tree}"))
	for range 30 {
		tree = gitWithInput(t, repo, fmt.Sprintf("040000 tree %s\ta\n040000 tree %[1]s\tb\n", tree), "mktree")
	}
	_, err := (&revision.Checkout{Top: repo.Path}).Open(t.Context(), tree)
	return fmt.Sprint(err)
}

func hugeFileAtRevision(t *testing.T) string {
	repo := gittest.NewCheckout(t, fileTexts{"game.ini": "[A]\n", "huge.ini": ""})
	if err := os.Truncate(repo.Path+"/huge.ini", 251<<20); err != nil {
		t.Fatal(err)
	}
	repo.Commit(nil)
	files, err := (&revision.Checkout{Top: repo.Path}).Open(t.Context(), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	huge, err := files.Open(disk.Name(repo.Path + "/huge.ini"))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(files, disk.Name(repo.Path+"/game.ini")); string(data) != "[A]\n" {
		t.Errorf("the next file is %q (%v)", data, err)
	}
	_, err = huge.Read(make([]byte, 1))
	return fmt.Sprint(err)
}
