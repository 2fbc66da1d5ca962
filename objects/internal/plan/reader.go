package plan

import (
	"math"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A specReader reads keys into a spec. A key that fails gives its default and an error.
type specReader struct {
	*field.Session
	plan     *Plan
	spec     *spec.Spec
	errs     []*ast.DiagnosticError
	computed spec.Keys // the keys in which a probe met a command
}

func (r *specReader) lookUp(key string) *field.Lookup { return r.LookUp(r.plan.Section, key) }

// probeMetCommand reports whether a probe has skipped a command, so that it does not know the value of the last key.
func (r *specReader) probeMetCommand() bool {
	return r.Probe != nil && r.Probe.HasCommands
}

// withPlace gives an error the key that it is about, and its place.
func (r *specReader) withPlace(lookup *field.Lookup, err error) *ast.DiagnosticError {
	failure := fault.About(err, r.Place(lookup), lookup.Name())
	if lookup.IsLeftToHeirs {
		return fault.WithCause(failure, resolver.ErrNotFound)
	}
	return failure
}

func (r *specReader) reject(lookup *field.Lookup, err error) {
	if err != nil {
		r.errs = append(r.errs, r.withPlace(lookup, err))
	}
}

// readOne calls use with an item of a key that is set.
func (r *specReader) readOne(lookup *field.Lookup, use func(resolver.Value) error) error {
	if isUnset(lookup) {
		return nil
	}
	return r.ReadOne(lookup, func(item resolver.Value, partial error) error {
		if partial != nil {
			return partial
		}
		return use(item)
	})
}

func (r *specReader) readBool(lookup *field.Lookup, fallback bool) bool {
	result := fallback
	err := r.readOne(lookup, func(item resolver.Value) (err error) {
		result, err = item.Bool()
		return err
	})
	r.reject(lookup, err)
	return result
}

// A worstCase says which bound of a range a trial takes.
type worstCase int

const (
	highest worstCase = iota
	lowest
)

// readNumber reads a number that check accepts. With whole, a range such as 1 ~ 6 gives a whole one.
func (r *specReader) readNumber(
	lookup *field.Lookup, whole bool, trial worstCase, check func(float64) (amount.Amount, error),
) (result amount.Amount, err error) {
	err = r.readOne(lookup, func(item resolver.Value) error {
		f, err := r.Number(item, whole)
		if err == nil {
			result, err = check(f)
		}
		return err
	})
	isDrawn := !isUnset(lookup) && !lookup.Value.IsConstant()
	if err != nil || !r.plan.cache.IsTrial || !isDrawn {
		return result, err
	}
	low, high, known := bounds(lookup.Value)
	if !known {
		return result, nil
	}
	if trial == lowest {
		return check(low)
	}
	if _, err := check(low); err != nil {
		return 0, err
	}
	return check(high)
}

// bounds returns the least and the most that a value can give, unless that takes a command.
func bounds(v resolver.Value) (low, high float64, known bool) {
	low = math.Inf(1)
	high = math.Inf(-1)
	for item := range v.Items() {
		r, _, isNumber := value.FloatRange(item.Raw())
		if !isNumber {
			return 0, 0, false
		}
		low = min(low, r.Low, r.End())
		high = max(high, r.Low, r.End())
	}
	return low, high, true
}

// drawnAmount rounds, since a draw from 0 ~ 1 may have more places than an amount.
func drawnAmount(lookup *field.Lookup) func(float64) (amount.Amount, error) {
	if !lookup.Value.IsRange() {
		return amount.FromFloat
	}
	return func(f float64) (amount.Amount, error) {
		millionths := math.Round(f * float64(amount.One))
		return amount.FromFloat(millionths / float64(amount.One))
	}
}

func (r *specReader) readAmount(lookup *field.Lookup, trial worstCase) amount.Amount {
	a, err := r.readNumber(lookup, false, trial, drawnAmount(lookup))
	r.reject(lookup, err)
	return a
}

// readName reads a name that check accepts. As in orx, it takes the result of a line in which another command failed.
func (r *specReader) readName(lookup *field.Lookup, check func(string) error) (named spec.Reference) {
	if isUnset(lookup) {
		return named
	}
	r.reject(lookup, r.ReadOne(lookup, func(item resolver.Value, _ error) error {
		named.Name, _ = item.String()
		named.From = lookup.Value
		if named.Name == "" {
			return nil
		}
		return check(named.Name)
	}))
	return named
}

// eachName is name for each item of a list. It passes over those that are blank.
func (r *specReader) eachName(lookup *field.Lookup, use func(string) error) {
	if isUnset(lookup) {
		return
	}
	r.reject(lookup, r.ReadEach(lookup, func(_ int, item resolver.Value, _ error) error {
		if name, _ := item.String(); name != "" {
			return use(name)
		}
		return nil
	}))
}

func (r *specReader) checkSection(name string) error {
	if !r.Exists(name) {
		return r.Sections.Missing(name)
	}
	return nil
}

func (r *specReader) readSections(lookup *field.Lookup) (names []string) {
	r.eachName(lookup, func(name string) error {
		names = append(names, name)
		return r.checkSection(name)
	})
	return names
}
