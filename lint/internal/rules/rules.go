// Package rules has the built-in rules, in a file for each subject. They use only what a user's rule can.
//
// What the engine demands of keys is mostly data in the schema, which check.go and condition.go apply. The other
// rules are analyses that data cannot express. kinds.go, read.go, excuses.go and advice.go have what they share.
//
// Each rule reports only what surely holds. If the running game may change a value, or another rule reports the
// cause, it stays silent or gives a hint. All rules are tracked, so they read only through their pass.
package rules

import (
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

// All returns the rules, in the order of their documentation.
func All() []*rule.Rule { return slices.Clone(all()) }

var all = sync.OnceValue(func() []*rule.Rule {
	list := []*rule.Rule{
		fromLoading(ast.RuleSyntax, ast.Warning, "A line that is no header, entry, include or command"),
		fromLoading(ast.RuleUnclosed, ast.Error, "A header, include, block or list that does not end"),
		fromLoading(ast.RuleSkippedLine, ast.Error, "A line that orx drops because of the one above it"),
		fromLoading(ast.RuleIgnoredText, ast.Warning, "Text after a header, an include or a block"),
		fromLoading(ast.RuleTooLong, ast.Error, "An entry too long for orx to read"),
		fromLoading(ast.RuleLookalike, ast.Warning, "An invisible character or a curly quote where it misleads"),
		fromLoading(resolver.RuleNoSection, ast.Error, "A key that belongs to no section"),
		encoding, commentMarker, emptyQuotes, swallowedLine,

		undeclaredParent, replacedParent,
		fromLoading(resolver.RuleParentCycle, ast.Error, "Sections that inherit from each other"),
		danglingReference, referenceCycle, referenceInList,

		duplicateKey, earlyAppend,
		fromLoading(resolver.RuleAppendRefused, ast.Warning, "A += onto a reference or a block"),

		missingInclude,
		fromLoading(resolver.RuleIncludeCycle, ast.Error, "Files that include each other"),
		missingAsset, fileCase, assetFormat, outsideTexture,

		misspeltKey, misplacedKey, staleKey, missingKey, ignoredKey, conflictingKeys,
		wrongType, unknownWord, unknownInput, listTooLong, splitText, missingTranslation,
		missingSection, misspeltSection, unknownName, childCycle, undrawnGroup,

		unknownAnimation, brokenAnimation, brokenFont, brokenShader, badShape, noCollision, deadTrigger,

		unknownCommand, commandArguments, commandStack, commandCycle,
		fromLoading(resolver.RuleCutText, ast.Error, "A text that orx cuts short inside a command"),
		// A program that is past a limit is not checked, so the linter itself reports that.
		{Name: resolver.RuleLimit, Severity: ast.Error, Summary: "Input past one of cfgtool's limits"},

		unusedSection, redundantOverride,
	}
	for _, r := range list {
		r.Tracked = true
	}
	return list
})

// fromLoading makes a rule of what the resolver reports by itself.
func fromLoading(name string, severity ast.Severity, summary string) *rule.Rule {
	return &rule.Rule{Name: name, Severity: severity, Summary: summary, Program: reportLoading}
}

func reportLoading(p *rule.Pass) {
	for _, d := range p.Program.Diagnostics {
		if d.Rule == p.Rule().Name {
			p.Report(d)
		}
	}
}
