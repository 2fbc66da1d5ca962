package objects

import "github.com/cfgtool/cfgtool/objects/internal/schema"

// Schema returns a schema for the linter and the editor, with the names of the registered components and behaviours,
// and the key, the type and the words of each field. It adds to the schema of the model's own keys.
// With it, lint reports the values and the missing keys that [World.Check] does.
func (w *World) Schema() []byte { return schema.Write(w.plans.Registry) }
