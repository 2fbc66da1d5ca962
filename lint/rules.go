package lint

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// Rules returns the built-in rules, in the order of their documentation.
func Rules() []*Rule {
	return []*Rule{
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
		missingAsset, fileCase,

		misspeltKey, misplacedKey, staleKey, wrongType, unknownWord, unknownInput, listTooLong, splitText, missingTranslation,
		missingSection, misspeltSection, unknownAnimation, childCycle, undrawnGroup,

		unknownCommand, commandArguments,
		commandCycle,
		fromLoading(resolver.RuleCutText, ast.Error, "A text that orx cuts short inside a command"),
		{Name: resolver.RuleLimit, Severity: ast.Error, Summary: "Input past one of cfgtool's limits"}, // see Program.Refusal

		unusedSection, redundantOverride, unusedIgnore,
	}
}

// fromLoading makes a rule of what the resolver reports by itself.
func fromLoading(name string, severity ast.Severity, summary string) *Rule {
	return &Rule{Name: name, Severity: severity, Summary: summary, Program: passOnLoading}
}

func passOnLoading(p *Pass) {
	for _, d := range p.diagnosed {
		if d.Rule == p.rule.Name {
			p.passOn(d)
		}
	}
}

func (p *Pass) passOn(d ast.Diagnostic) { *p.Reportf(d.Place, "") = d }
