// Package schema says what each kind of section holds, and what each command does. A schema is data,
// written in the config language itself: docs/schemas.md has the format. One for orx 1.17 is built in.
//
// [Load] gives a [Schema], which holds each [Kind], [Command] and [Namespace]. A kind has a [Key] for each
// of its keys, whose [Type] accepts any of its alternatives, each an [Alternative] of some [Form].
// A section may be of several kinds at once, so they are passed around as a set, [Kinds], and
// [Schema.TypeOf] gives the type that all of them together give a key.
//
// The resolver reads the files, so schemas inherit and override as any config does. The load_*.go files then parse
// the values into these types, one file for each part of the format.
package schema

// A Schema describes kinds of section, commands and names. It is immutable, and safe for concurrent use.
type Schema struct {
	Kinds      []*Kind
	Namespaces []*Namespace
	// Sections and Keys are patterns for the names that the engine itself supplies.
	Sections, Keys []string
	// All holds every kind.
	All Kinds
	// Settings are the kinds that a section has because of its name, as [Display] does.
	Settings Kinds
	// Ordinary are the other kinds that have a fixed set of keys.
	Ordinary Kinds
	// Independent are the kinds that have a [Kind.WhenKey].
	Independent Kinds

	commands  map[string]*Command  // by name in lower case
	aliases   map[string]alias     // by name in lower case
	words     map[string][]string  // by the name of the list
	functions map[string]*Function // by FunctionKey
	formats   map[string][]string  // by resource group
	kinds     map[string]*Kind
	settings  map[string]*Kind // by the name of the section
}

func newSchema() *Schema {
	return &Schema{
		commands:  map[string]*Command{},
		aliases:   map[string]alias{},
		words:     map[string][]string{},
		functions: map[string]*Function{},
		formats:   map[string][]string{},
		kinds:     map[string]*Kind{},
		settings:  map[string]*Kind{},
	}
}

// A Namespace is a sort of name that a game declares by using it, such as groups or collision flags.
type Namespace struct {
	Name, About string
	// Index is its position in [Schema.Namespaces].
	Index int
	// Ends are the characters that end a name within a longer text, as the : of an event does.
	Ends string
	// Otherwise says what follows from using a name that nothing declares. If it is "", that is no mistake.
	Otherwise string
}

// maxNamespaces is the most namespaces that a schema can have. The model keeps a bit for each.
const maxNamespaces = 40

// These namespaces are implied by forms, so the schema of the config language itself declares them.
const (
	groupNamespace = "Group"
	// TranslationNamespace holds the names that a $ value uses.
	TranslationNamespace = "Translation"
	// CommandNamespace holds the aliases that a game adds.
	CommandNamespace = "Command"
)

// Namespace returns the namespace of that name, or nil.
func (s *Schema) Namespace(name string) *Namespace {
	for _, namespace := range s.Namespaces {
		if namespace.Name == name {
			return namespace
		}
	}
	return nil
}

// Words returns the list of that name in the section "Words".
func (s *Schema) Words(name string) []string { return s.words[name] }

// SettingsKind returns the kind that a section has by its name, or nil.
func (s *Schema) SettingsKind(section string) *Kind { return s.settings[section] }

// Formats returns the formats of file that the engine decodes in a resource group, or nil if the schema does not say.
func (s *Schema) Formats(group string) []string { return s.formats[group] }
