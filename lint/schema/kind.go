package schema

// A Kind is one use of a section, such as an object or a body part.
type Kind struct {
	Name, About string
	// Self holds this kind alone.
	Self Kinds
	// Sections are the sections that have this kind because of their names, as [Display] does.
	Sections []string
	// Markers are keys that show that a section has this kind. Hints suggest it, where nothing else does.
	Markers, Hints []string
	// UsualNames are names of sections that suggest this kind.
	UsualNames []string
	// WordMarkers are keys that count as markers only if their value is one of their words, or a misspelling.
	WordMarkers []string
	// WhenKey, if it is set, gives this kind to each section whose value of that key has an item of WhenItems.
	// Such a kind reads its keys by itself, so a value must suit it whatever the section's other kinds accept.
	WhenKey   string
	WhenItems []string
	// Written are the keys that the engine sets while it runs.
	Written []string
	// Keys are its keys, in the schema's order.
	Keys []*Key
	// Required are those of Keys that a section must have.
	Required []*Key
	// Others describes any other key, or is nil if the engine reads no others.
	Others *Key
	// Named describes the keys that a section's own values name, as ParamList does for a shader. It may be nil.
	Named *Key

	// Checks relate its keys to each other.
	Checks []*Check

	byName   map[string]*Key
	families []family // the longest name first
}

// A family is a key with a * in its name.
type family struct {
	pattern
	key *Key
}

// Key returns the kind's key of that name, or else the family that it belongs to, or nil.
func (k *Kind) Key(name string) *Key {
	if key := k.byName[name]; key != nil {
		return key
	}
	for _, family := range k.families {
		if family.matches(name) {
			return family.key
		}
	}
	return nil
}

// NamedBy returns the namespace whose names become keys of a section that declares them, or nil.
func (k *Kind) NamedBy() *Namespace {
	if k.Named == nil || len(k.Named.Parts) == 0 {
		return nil
	}
	if a := k.Named.Parts[0].Find(Declares, Uses); a != nil {
		return a.Namespace
	}
	return nil
}
