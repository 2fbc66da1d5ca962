package plan

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

// A Registry is the names that config may use.
type Registry struct {
	Components map[string]*column.Property
	Layouts    map[*column.Property]*field.Layout
	Behaviors  map[string]int // indexes, in order of registration
	// AllowsUnknown is whether config may also name components and behaviours that are not registered.
	AllowsUnknown bool
}

// NewRegistry returns an empty registry.
func NewRegistry(allowsUnknown bool) *Registry {
	return &Registry{
		Components:    map[string]*column.Property{},
		Layouts:       map[*column.Property]*field.Layout{},
		Behaviors:     map[string]int{},
		AllowsUnknown: allowsUnknown,
	}
}

// CopyTo returns a registry with the same names, whose components have their columns in another store.
func (r *Registry) CopyTo(store *column.Store) *Registry {
	other := NewRegistry(r.AllowsUnknown)
	maps.Copy(other.Behaviors, r.Behaviors)
	for _, name := range r.ComponentNames() {
		other.Components[name] = r.Components[name].CopyTo(store)
	}
	for name, component := range r.Components {
		copied := other.Components[name]
		other.Layouts[copied] = r.Layouts[component]
		for _, required := range component.Requires {
			copied.Requires = append(copied.Requires, other.Components[required.Name])
		}
	}
	return other
}

// ComponentNames returns the names of the components, sorted.
func (r *Registry) ComponentNames() []string { return slices.Sorted(maps.Keys(r.Components)) }

// BehaviorNames returns the names of the behaviours, sorted.
func (r *Registry) BehaviorNames() []string { return slices.Sorted(maps.Keys(r.Behaviors)) }

// Behavior returns a behaviour by its name, and reports whether it is registered or the registry allows it anyway.
func (r *Registry) Behavior(name string) (behavior spec.Behavior, isAllowed bool) {
	index, isRegistered := r.Behaviors[name]
	if !isRegistered {
		index = spec.Unregistered
	}
	return spec.Behavior{Name: name, Index: index}, isRegistered || r.AllowsUnknown
}

// AppendBehavior appends a behaviour to a list that does not have it yet. It fails for a name that is not allowed.
func (r *Registry) AppendBehavior(list []spec.Behavior, name string) ([]spec.Behavior, error) {
	behavior, isAllowed := r.Behavior(name)
	switch {
	case !isAllowed:
		return list, fault.Missing("behaviour", name, suggest.Of(r.BehaviorNames()))
	case slices.Contains(list, behavior):
		return list, nil
	}
	return append(list, behavior), nil
}
