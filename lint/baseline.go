package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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
)

// BaselineFile is the baseline that a project has without any setting, in its top folder.
const BaselineFile = ".cfgtool-baseline.json"

const baselineVersion = 1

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
	const longest = 200
	clean := func(text string) string {
		return strings.ToValidUTF8(strings.Join(strings.Fields(text[:min(len(text), longest)]), ""), "?")
	}
	line := d.Source.Line(d.Source.LineOf(d.Start)).Of(d.Source.Text)
	line = line[:min(len(line), longest)]
	if end := strings.IndexAny(line, "=;#"); end >= 0 {
		line = line[:end]
	}
	return fingerprint{pathname.Relative(p.Root, p.Abs(d.File())), d.Rule, clean(line), clean(d.Text())}
}

func baselinePath(p *project.Project, given string) string {
	if given != "" {
		return p.Abs(given)
	}
	return cmp.Or(p.Settings.Baseline, path.Join(p.Root, BaselineFile))
}

func readBaseline(p *project.Project, name string, given bool) (map[fingerprint]int, error) {
	read := p.ReadFile
	if given { // the user named it, so it may be anywhere
		read = os.ReadFile
	}
	counts := map[fingerprint]int{}
	data, err := read(name)
	if err != nil {
		return counts, err
	}
	var b baseline
	if err := json.Unmarshal([]byte(ast.Decode("", data, "").Text), &b); err != nil {
		return counts, fmt.Errorf("%s is no baseline: %w", p.Display(name), err)
	} else if b.Version != baselineVersion {
		return counts, fmt.Errorf("%s is a baseline of version %d, and this cfgtool reads version %d", p.Display(name), b.Version, baselineVersion)
	}
	for _, entry := range b.Findings {
		counts[entry.fingerprint] += entry.Count
	}
	return counts, nil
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
	} else if len(r.Models) > 1 {
		return "", 0, errors.New("a baseline is for one project, and the paths are in several")
	} else if i := slices.IndexFunc(r.Findings, limit.Past); i >= 0 {
		return "", 0, fmt.Errorf("%s\nthe config was not checked, so no baseline is written", r.Findings[i])
	}
	p := r.Models[0].Project
	name = baselinePath(p, o.Baseline)
	counts, err := readBaseline(p, name, o.Baseline != "")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", 0, err
	} else if err := p.Writable(name); err != nil && o.Baseline == "" {
		return "", 0, err
	}
	maps.DeleteFunc(counts, func(f fingerprint, _ int) bool {
		file := path.Join(p.Root, f.File)
		return len(o.Paths) == 0 && pathname.Contains(p.Abs("."), file) || slices.ContainsFunc(o.Paths, func(asked string) bool { return pathname.Contains(p.Abs(asked), file) })
	})
	for _, d := range r.Findings {
		counts[fingerprintOf(p, d)]++
	}
	b := baseline{Version: baselineVersion, Findings: []baselineEntry{}}
	for f, count := range counts {
		b.Findings, findings = append(b.Findings, baselineEntry{f, count}), findings+count
	}
	slices.SortFunc(b.Findings, func(a, b baselineEntry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Text, b.Text))
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return "", 0, err
	}
	return p.Display(name), findings, safefile.Write(name, out.Bytes())
}
