package lint

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/safefile"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// BaselineFile is the baseline that a project has without any setting, in its top folder.
const BaselineFile = ".cfgtool-baseline.json"

const baselineVersion = 1

// maxBaselineBytes is that of a config file. It has room for over a million findings.
const maxBaselineBytes = resolver.MaxBytes

// A fingerprint identifies a finding without its line number, so that it survives edits around it.
type fingerprint struct {
	File string `json:"file"` // from the project's top folder
	Rule string `json:"rule"`
	Key  string `json:"key"`  // what its line starts with, without blanks
	Text string `json:"text"` // what it points at
}

type baselineEntry struct {
	fingerprint
	Count int `json:"count"`
}

type baseline struct {
	Version  int             `json:"version"`
	Findings []baselineEntry `json:"findings"`
}

func fingerprintOf(p *project.Project, d ast.Diagnostic) fingerprint {
	line := truncate(d.Source.Line(d.Source.LineOf(d.Start)).Of(d.Source.Text))
	if end := strings.IndexAny(line, "=;#"); end >= 0 {
		line = line[:end]
	}
	return fingerprint{
		File: pathname.Relative(p.Root, p.Abs(d.File())),
		Rule: d.Rule,
		Key:  normalize(line),
		Text: normalize(truncate(d.Text())),
	}
}

func truncate(text string) string {
	const maxBytes = 200
	return text[:min(len(text), maxBytes)]
}

// normalize drops the blanks of a text, so that formatting keeps a fingerprint, and makes it fit for JSON.
func normalize(text string) string {
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), ""), "?")
}

func (f fingerprint) compare(other fingerprint) int {
	return cmp.Or(
		cmp.Compare(f.File, other.File),
		cmp.Compare(f.Rule, other.Rule),
		cmp.Compare(f.Key, other.Key),
		cmp.Compare(f.Text, other.Text),
	)
}

func baselinePath(p *project.Project, given string) string {
	if given != "" {
		return p.Abs(given)
	}
	return cmp.Or(p.Settings.Baseline, path.Join(p.Root, BaselineFile))
}

// readBaseline returns how often a baseline has each finding.
func readBaseline(p *project.Project, name string, isGiven bool) (map[fingerprint]int, error) {
	counts := map[fingerprint]int{}
	data, err := readBaselineFile(p, name, isGiven)
	if err != nil {
		return counts, err
	}
	var b baseline
	text := ast.Decode("", data, "").Text
	if err := json.Unmarshal([]byte(text), &b); err != nil {
		return counts, fmt.Errorf("%s is no baseline: %w", p.Display(name), err)
	}
	if b.Version != baselineVersion {
		return counts, fmt.Errorf("%s is a baseline of version %d, and this cfgtool reads version %d",
			p.Display(name), b.Version, baselineVersion)
	}
	for _, entry := range b.Findings {
		counts[entry.fingerprint] += entry.Count
	}
	return counts, nil
}

func readBaselineFile(p *project.Project, name string, isGiven bool) ([]byte, error) {
	open := p.Open
	if isGiven { // the user named it, so it may be outside the project, or be a pipe
		open = func(name string) (fs.File, error) { return os.Open(name) }
	}
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBaselineBytes+1))
	if len(data) > maxBaselineBytes {
		return nil, errBaselineSize(p, name)
	}
	return data, err
}

func errBaselineSize(p *project.Project, name string) error {
	return fmt.Errorf("the baseline %s is past the limit of %d MiB", p.Display(name), maxBaselineBytes>>20)
}

func (r *Result) applyBaseline(p *project.Project, given string) error {
	counts, err := readBaseline(p, baselinePath(p, given), given != "")
	if errors.Is(err, fs.ErrNotExist) && given == "" && p.Settings.Baseline == "" {
		return nil
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(d ast.Diagnostic) bool {
		f := fingerprintOf(p, d)
		if counts[f] == 0 {
			return false
		}
		counts[f]--
		r.Baselined++
		return true
	})
	return err
}

// WriteBaseline records the findings at the options' paths as known, so that only new ones are reported.
// It keeps what the baseline holds for other files. It returns the file's name and the number of findings now in it.
func WriteBaseline(o Options) (name string, findings int, err error) {
	o.NoBaseline = true
	r, err := Run(o)
	if err != nil {
		return "", 0, err
	}
	if len(r.Models) > 1 {
		return "", 0, errors.New("a baseline is for one project, and the paths are in several")
	}
	if i := slices.IndexFunc(r.Findings, limit.Past); i >= 0 {
		return "", 0, fmt.Errorf("%s\nthe config was not checked, so no baseline is written", r.Findings[i])
	}
	p := r.Models[0].Project
	name = baselinePath(p, o.Baseline)
	counts, err := readBaseline(p, name, o.Baseline != "")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", 0, err
	}
	if err := p.Writable(name); err != nil && o.Baseline == "" {
		return "", 0, err
	}
	removeChecked(counts, p, o.Paths)
	for _, d := range r.Findings {
		counts[fingerprintOf(p, d)]++
	}
	data, findings, err := encodeBaseline(counts)
	if err != nil {
		return "", 0, err
	}
	if len(data) > maxBaselineBytes {
		return "", 0, errBaselineSize(p, name)
	}
	return p.Display(name), findings, safefile.Write(name, data)
}

// removeChecked removes the findings in the files at some paths. No path stands for the working folder.
func removeChecked(counts map[fingerprint]int, p *project.Project, paths []string) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	maps.DeleteFunc(counts, func(f fingerprint, _ int) bool {
		file := path.Join(p.Root, f.File)
		return slices.ContainsFunc(paths, func(checked string) bool { return pathname.Contains(p.Abs(checked), file) })
	})
}

// encodeBaseline returns the bytes of a baseline, and the number of its findings.
func encodeBaseline(counts map[fingerprint]int) (data []byte, findings int, err error) {
	b := baseline{Version: baselineVersion, Findings: []baselineEntry{}}
	for _, f := range slices.SortedFunc(maps.Keys(counts), fingerprint.compare) {
		b.Findings = append(b.Findings, baselineEntry{f, counts[f]})
		findings += counts[f]
	}
	data, err = json.MarshalIndent(b, "", "  ")
	return append(data, '\n'), findings, err
}
