package resolver

import "github.com/cfgtool/cfgtool/resolver/command"

// Compute reads one item as text with nothing left open: it runs a command as
// [Value.String] does, and also draws from a range, as a vector, a number or a colour.
func (v Value) Compute() (string, error) {
	if !v.Exists() {
		return "", v.Err()
	}
	v = v.one()
	if v.IsRange() && !v.IsCommand() {
		if drawn, isNumeric := v.numericText(); isNumeric {
			return drawn, nil
		}
		if c, err := v.Color(); err == nil {
			return c.String(), nil
		}
	}
	return v.text()
}

// numericText returns an item that is a vector, or a number from a range, as orx's commands write it.
func (v Value) numericText() (text string, isNumeric bool) {
	if vector, err := v.Vector(); Usable(err) {
		return command.VectorValue(vector).String(), true
	}
	if v.entry.Ranged() {
		if f, err := v.Float(); Usable(err) {
			return command.FloatValue(f).String(), true
		}
	}
	return "", false
}
