package model

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A Link is one text that names something.
type Link struct {
	// Place is that of the name alone, unless the link is Implied.
	ast.Place
	// Section and Key hold the text. Key is "" outside an entry, and both are "" in the game's code.
	// In a header, the Section of a parent's link is the heir.
	Section, Key string
	Role         Role
	Target       Target
	// Effect is what the text does to its target.
	Effect schema.Effect

	// Certain means that the schema or the syntax says that the text is a name. Otherwise it only looks like one.
	Certain bool
	// Implied means that the engine derives the name, and the place has another text:
	// an @, an alias, or the name of an animation.
	Implied bool
	// Required means that it is a mistake if the target is not there.
	Required bool
	// Partial means that the text is only the start or the end of a name, which a command puts together.
	Partial bool
	// ThroughHeirs is for a key whose section is whichever one the engine is reading: Target.Section or any heir of it.
	ThroughHeirs bool

	// Kinds is what the engine reads a section as.
	Kinds schema.Kinds
	// Group is the resource group of a file.
	Group string
	// Type is that of the key, if the link is in its value or its name.
	Type *schema.KeyType
	// Call is the command that the link is a part of, or nil.
	Call *script.Call
}

// A Role is the kind of text that a link is.
type Role string

// The roles.
const (
	AsHeader    Role = "header"     // [Name]
	AsParent    Role = "parent"     // [Heir@Name]
	AsReference Role = "reference"  // Key = @Name.Name
	AsKey       Role = "assignment" // Name = value
	InKey       Role = "key"        // Collide:Name = value
	InValue     Role = "value"      // ChildList = Name
	InCommand   Role = "command"    // % Get Name Name
	AsInclude   Role = "include"    // @name.ini@
	InCode      Role = "code"       // "Name"
)

// The effects of texts, beside those that the schema gives commands.
const (
	Declares schema.Effect = "declares"
	Names    schema.Effect = "names"
)

// A Category is what a target is: one of these, or the name of a namespace of the schema.
type Category string

// The categories.
const (
	SectionCategory Category = "section"
	KeyCategory     Category = "key"
	FileCategory    Category = "file"
	CommandCategory Category = schema.CommandNamespace
	// AnyCategory is for a text that may name anything, such as the value of one of the game's own keys.
	AnyCategory Category = ""
)

// A Target is what a link names.
type Target struct {
	Category Category
	// Name is, for a file, its name as config has it. [Game.PathOf] finds the file.
	Name string
	// Section is that of a key, or "" if only the running game knows it.
	Section string
}

// SectionTarget returns the target for a section.
func SectionTarget(name string) Target { return Target{Category: SectionCategory, Name: name} }

// KeyTarget returns the target for a key of a section.
func KeyTarget(section, key string) Target {
	return Target{Category: KeyCategory, Name: key, Section: section}
}

// Editable reports whether a rename may replace the text at the link's place.
func (l *Link) Editable() bool { return l.Certain && !l.Implied && l.Role != InCode }

// untracedText returns a text with no place, for work that needs none.
func untracedText(value string) script.Text { return script.Text{Value: value} }
