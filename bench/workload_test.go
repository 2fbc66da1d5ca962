package bench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/internal/workload"
	"github.com/cfgtool/cfgtool/resolver"
)

var (
	workloads = flag.String("workloads", "", "keep and reuse the projects in this `folder`, as SHAPE-SECTIONS")
	seed      = flag.Uint64("seed", 1, "seed of the generated projects")
)

type project struct {
	shape    string
	sections int
}

func (p project) String() string { return fmt.Sprint(p.shape, "-", p.sections) }

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// entry returns the project's main.ini, and writes the project if need be.
func (p project) entry(b *testing.B) string {
	dir := filepath.Join(*workloads, p.String())
	if *workloads == "" {
		dir = b.TempDir()
	}
	entry := filepath.Join(dir, "main.ini")
	if _, err := os.Stat(entry); err != nil {
		must(b, os.MkdirAll(dir, 0o755))
		must(b, workload.Write(dir, p.shape, p.sections, *seed))
	}
	return entry
}

// A query is a section and the 8 keys to read from it.
type query [9]string

func (p project) load(b *testing.B, options ...resolver.Option) (*resolver.Config, []query) {
	entry := p.entry(b)
	cfg, err := resolver.Load(entry, options...)
	must(b, err)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(entry), "queries.tsv"))
	must(b, err)
	var queries []query
	for line := range strings.Lines(string(data)) {
		queries = append(queries, query(strings.Fields(line)))
	}
	return cfg, queries
}

func each(b *testing.B, projects []project, run func(*testing.B, project)) {
	for _, p := range projects {
		b.Run(p.String(), func(b *testing.B) {
			b.ReportAllocs()
			run(b, p)
		})
	}
}
