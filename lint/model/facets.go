package model

import "github.com/cfgtool/cfgtool/lint/schema"

// Facets are what the links of a game do with one name. They sum the index up, for questions that need no places.
type Facets uint64

// The facets. [Game.DeclaredIn] gives those of namespaces.
const (
	Declared   Facets = 1 << iota // a header declares a section of this name
	Inherited                     // it is a parent
	Referenced                    // a reference leads to the section
	Created                       // a command makes the section, or writes to it
	Reparented                    // a command gives the section a parent
	Assigned                      // some section has a key of this name
	Read                          // a reference or a command reads such a key
	Written                       // a command writes such a key
	Mentioned                     // a value, a command or a part of a key has the name, in any sense
	NamePart                      // a command puts a name together from this
	AsFile                        // it names a file
	firstDeclared
)

// DeclaredIn returns the facet of the names that are declared in a namespace, or none if the schema lacks that.
func (g *Game) DeclaredIn(namespace string) Facets {
	if found := g.Schema().Namespace(namespace); found != nil {
		return firstDeclared << found.Index
	}
	return 0
}

func (g *Game) facetsOf(link *Link) (facets Facets) {
	switch link.Role {
	case AsKey:
		return Assigned
	case AsHeader:
		return Declared
	case AsParent:
		if link.Effect == Declares {
			return Declared | Inherited
		}
		return Inherited
	}
	addIf := func(facet Facets, holds bool) {
		if holds {
			facets |= facet
		}
	}
	switch link.Target.Category {
	case SectionCategory:
		addIf(Referenced, link.Role == AsReference)
		addIf(Created, link.Effect.Changes())
		addIf(Reparented, link.Effect == schema.Reparents)
	case KeyCategory:
		addIf(Written, link.Effect == schema.Writes)
		addIf(Read, link.Effect != schema.Writes && !link.Implied)
		if link.Implied && link.Role == AsReference {
			return facets
		}
	case FileCategory:
		facets = AsFile
	case AnyCategory:
		addIf(NamePart, link.Partial)
	default:
		addIf(g.DeclaredIn(string(link.Target.Category)), link.Effect == Declares)
		if link.Role == InKey && link.Effect == Declares { // the key says what the name is, and does not use it
			return facets
		}
	}
	return facets | Mentioned
}
