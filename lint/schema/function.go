package schema

import (
	"strings"

	"github.com/cfgtool/cfgtool/internal/usage"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Function is one to which the game's code passes names, such as orxObject_CreateFromConfig.
type Function struct {
	Name string
	// Params has the type of each argument. It is the zero Type for an argument that is no name.
	Params []Type
}

// Function returns the function of that name, or nil. Names are compared by their [FunctionKey].
func (s *Schema) Function(name string) *Function { return s.functions[FunctionKey(name)] }

// FunctionKey returns a function's name in lower case, without underscores and without a leading orx.
// So orxObject_AddFX is the same as the objectAddFX or object_add_fx of a binding.
func FunctionKey(name string) string {
	key := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	if key == "orx" {
		return key
	}
	return strings.TrimPrefix(key, "orx")
}

// readFunction reads a line of [Calls]: a type for each argument, with - for one that is no name.
func (l *loader) readFunction(name string, v resolver.Value) error {
	types := usage.Fields(v.Raw())
	function := &Function{Name: name, Params: make([]Type, len(types))}
	l.functions[FunctionKey(name)] = function
	for i, text := range types {
		if text == "-" {
			continue
		}
		param, err := l.typeOf(text)
		if err != nil {
			return err
		}
		function.Params[i] = param
	}
	return nil
}
