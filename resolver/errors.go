package resolver

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

// The errors of reads and writes. Test for them with [errors.Is].
var (
	// ErrNotFound means that the key has no value. It is returned as it is, and allocates nothing.
	ErrNotFound = problem.ErrNotFound
	// ErrType means that the text is not of the type that was asked for.
	ErrType = problem.ErrType
	// ErrPartial comes with orx's value, where orx passes over part of the text.
	ErrPartial = problem.ErrPartial
	// ErrDiffers comes with the value as written, where orx loses data and gets another.
	ErrDiffers = problem.ErrDiffers
	// ErrUncomputed means that a % value needs the running game, or that its command fails.
	ErrUncomputed = problem.ErrUncomputed
	// ErrCycle means that parents, references, includes or commands lead back to themselves.
	ErrCycle = problem.ErrCycle
	// ErrLimit means that the input is past one of the stated limits.
	ErrLimit = problem.ErrLimit
	// ErrRefused means that a write changed nothing.
	ErrRefused = problem.ErrRefused
)

// The rules of this package's diagnostics.
const (
	RuleNoSection        = problem.RuleNoSection
	RuleMissingInclude   = problem.RuleMissingInclude
	RuleIncludeCycle     = problem.RuleIncludeCycle
	RuleUndeclaredParent = problem.RuleUndeclaredParent
	RuleParentCycle      = problem.RuleParentCycle
	RuleReferenceCycle   = problem.RuleReferenceCycle
	RuleAppendRefused    = problem.RuleAppendRefused
	RuleUnknownCommand   = problem.RuleUnknownCommand
	RuleCommandArguments = problem.RuleCommandArguments
	RuleCommandCycle     = problem.RuleCommandCycle
	RuleCutText          = problem.RuleCutText
	RuleWrongType        = problem.RuleWrongType
	RuleLimit            = problem.RuleLimit
)

// Usable reports whether a read that returned err returned a value too: err is nil, [ErrPartial] or [ErrDiffers].
func Usable(err error) bool { return problem.Usable(err) }

// Diagnose returns an error of this package as a diagnostic, with its place in
// the config if it has one. For nil it returns the zero Diagnostic.
func Diagnose(err error) ast.Diagnostic { return ast.Diagnose(err) }
