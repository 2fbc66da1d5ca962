package lint_test

import (
	"fmt"
	"log"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
)

// An engine's own tests can run the linter, with rules of their own.
func Example() {
	needsHealth := &lint.Rule{
		Name: "needs-health", Severity: ast.Error, Summary: "A creature without Health",
		Section: func(p *lint.Pass, s *lint.Section) {
			section := p.Cursor.Section(s.Name)
			if section.Parent() == "Creature" && !section.Value("Health").Exists() {
				p.Reportf(section.Place(), "%s has no Health", s.Name)
			}
		},
	}
	result, err := lint.Run(lint.Options{
		Options: project.Options{Dir: "../testdata/town"},
		Rules:   []*lint.Rule{needsHealth},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Findings {
		if finding.Severity > ast.Hint {
			fmt.Println(finding)
		}
	}
	// Output: world.ini:11:1: error: Baker has no Health [needs-health]
}
