package plan

import (
	"math"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A formReader reads keys into a form. A key that fails gives its default and an error.
type formReader struct {
	*field.Session
	plan     *Plan
	form     *form.Form
	errs     []*ast.DiagnosticError
	computed form.Keys // the keys in which a probe met a command
}

func (r *formReader) look(key string) *field.Lookup { return r.Look(r.plan.Section, key) }

// explain gives an error the key that it is about, and its place.
func (r *formReader) explain(l *field.Lookup, err error) *ast.DiagnosticError {
	failure := fault.About(err, r.Place(l), l.Name())
	if l.Forwards {
		return fault.WithCause(failure, resolver.ErrNotFound)
	}
	return failure
}

func (r *formReader) reject(l *field.Lookup, err error) {
	if err != nil {
		r.errs = append(r.errs, r.explain(l, err))
	}
}

// one calls use with an item of a key that is set.
func (r *formReader) one(l *field.Lookup, use func(resolver.Value) error) error {
	if isUnset(l) {
		return nil
	}
	return r.One(l, func(item resolver.Value, partial error) error {
		if partial != nil {
			return partial
		}
		return use(item)
	})
}

func (r *formReader) flag(l *field.Lookup, fallback bool) bool {
	r.reject(l, r.one(l, func(item resolver.Value) (err error) {
		fallback, err = item.Bool()
		return err
	}))
	return fallback
}

// A worst case says which bound of a range a trial takes.
type worst int

const (
	highest worst = iota
	lowest
)

// number reads a number that check accepts. With whole, a range such as 1 ~ 6 gives a whole one.
func (r *formReader) number(
	l *field.Lookup, whole bool, trial worst, check func(float64) (amount.Amount, error),
) (result amount.Amount, err error) {
	err = r.one(l, func(item resolver.Value) error {
		f, err := r.Number(item, whole)
		if err == nil {
			result, err = check(f)
		}
		return err
	})
	if err != nil || !r.plan.cache.Trial || isUnset(l) || l.Value.IsConstant() {
		return result, err
	}
	low, high, known := bounds(l.Value)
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
	low, high = math.Inf(1), math.Inf(-1)
	for item := range v.Items() {
		r, _, isNumber := value.FloatRange(item.Raw())
		if !isNumber {
			return 0, 0, false
		}
		if !r.Random {
			r.High = r.Low
		}
		low, high = min(low, r.Low, r.High), max(high, r.Low, r.High)
	}
	return low, high, true
}

// drawnAmount rounds, since a draw from 0 ~ 1 may have more places than an amount.
func drawnAmount(l *field.Lookup) func(float64) (amount.Amount, error) {
	if !l.Value.IsRange() {
		return amount.Of
	}
	return func(f float64) (amount.Amount, error) {
		return amount.Of(math.Round(f*float64(amount.One)) / float64(amount.One))
	}
}

func (r *formReader) amount(l *field.Lookup, trial worst) amount.Amount {
	a, err := r.number(l, false, trial, drawnAmount(l))
	r.reject(l, err)
	return a
}

// name reads a name that check accepts. As in orx, it takes the result of a line in which another command failed.
func (r *formReader) name(l *field.Lookup, check func(string) error) (named form.Reference) {
	if isUnset(l) {
		return named
	}
	r.reject(l, r.One(l, func(item resolver.Value, _ error) error {
		named.Name, _ = item.String()
		named.From = l.Value
		if named.Name == "" {
			return nil
		}
		return check(named.Name)
	}))
	return named
}

// eachName is name for each item of a list. It passes over those that are blank.
func (r *formReader) eachName(l *field.Lookup, use func(string) error) {
	if isUnset(l) {
		return
	}
	r.reject(l, r.Each(l, func(_ int, item resolver.Value, _ error) error {
		if name, _ := item.String(); name != "" {
			return use(name)
		}
		return nil
	}))
}

func (r *formReader) checkSection(name string) error {
	if !r.Exists(name) {
		return r.Sections.Missing(name)
	}
	return nil
}

func (r *formReader) sections(l *field.Lookup) (names []string) {
	r.eachName(l, func(name string) error {
		names = append(names, name)
		return r.checkSection(name)
	})
	return names
}
