package schema

import (
	"fmt"
	"strings"
)

// checkedItems is how many items of a ComponentList the checks look at. A condition tests one item of a list,
// so each check is written once for each position.
const checkedItems = 32

// A check is a statement of [Checks:Item], and the components in whose sections it must hold.
type check struct {
	statement  string
	reason     string
	components []string
}

// appendChecks writes what the kind Item does not already say of the components that have no kind of their own.
func (w *writer) appendChecks(out []byte, item *kind) []byte {
	checks := w.overflowChecks(item)
	if len(checks) == 0 {
		return out
	}
	out = append(out, "\n[Checks:Item]\n"...)
	for _, c := range checks {
		components := strings.Join(c.components, " ")
		for position := 1; position <= checkedItems; position++ {
			const line = "%s when ComponentList[%d] is exact(%s) = %s\n"
			out = fmt.Appendf(out, line, c.statement, position, components, c.reason)
		}
	}
	return out
}

// overflowChecks returns each statement once, however many components it is true of.
func (w *writer) overflowChecks(item *kind) []*check {
	var checks []*check
	byStatement := map[string]*check{}
	add := func(statement, reason string, components []string) {
		if byStatement[statement] == nil {
			byStatement[statement] = &check{statement: statement, reason: reason}
			checks = append(checks, byStatement[statement])
		}
		byStatement[statement].components = append(byStatement[statement].components, components...)
	}
	for _, component := range w.overflow {
		for _, key := range component.keys {
			if !areWords([]string{key.name}) || strings.Contains(key.name, "/") {
				continue // A check cannot name such a key.
			}
			if key.isRequired {
				names := append([]string{key.name}, key.substitutes...)
				reason := "which its component " + component.name + " needs"
				add("require "+strings.Join(names, " or "), reason, component.when)
			}
			if key.typeText() != item.byName[key.name].typeText() {
				add("expect "+key.name+" as "+key.typeText(), "does not suit one of its components", component.when)
			}
		}
	}
	return checks
}
