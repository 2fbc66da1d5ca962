package schema

import "slices"

// A Type is what a key accepts: any one of its alternatives, for each item.
type Type struct {
	// List is whether the engine reads each item. Otherwise it picks one at random.
	List bool
	// Most is how many items it reads, or 0 for all.
	Most int
	// Least is how many items it needs.
	Least        int
	Alternatives []Alternative
	// Text is the type as the schema writes it.
	Text string

	links bool
}

// A Form is one way in which an item can be read.
type Form string

// The forms.
const (
	Text     Form = "text"
	Bool     Form = "bool"
	Int      Form = "int"
	Float    Form = "float"
	Duration Form = "duration" // seconds, or text such as 250ms
	Vector   Form = "vector"
	Color    Form = "color"
	Word     Form = "word"   // one of Words, in any letter case
	Exact    Form = "exact"  // one of Words
	Prefix   Form = "prefix" // starts with one of Words, in any letter case
	Flags    Form = "flags"  // any of Words together
	Folder   Form = "folder"

	Section  Form = "section"
	Name     Form = "name"   // a section that need not exist
	Parent   Form = "parent" // a section that others inherit from
	KeyName  Form = "key"    // Key, in the same section, or Section.Key
	Asset    Form = "asset"
	Locale   Form = "locale"
	Declares Form = "declares" // a name that is added to a namespace
	Uses     Form = "uses"     // a name from a namespace
	Line     Form = "command"
	Event    Form = "event" // a command line that the game also gets as text, so it need not be one
)

// Links reports whether a text of this form names something, or holds commands that do.
func (f Form) Links() bool {
	switch f {
	case Section, Name, Parent, KeyName, Asset, Locale, Declares, Uses, Line, Event:
		return true
	}
	return false
}

// An Alternative is a form with its details.
type Alternative struct {
	Form      Form
	Low, High float64    // the limits of a number
	Words     []string   // the accepted words; for an asset, its resource group
	Alpha     bool       // a colour may have a fourth component
	Whole     bool       // the components of a vector are whole numbers
	Kinds     Kinds      // what the named section is used as
	Namespace *Namespace // of a declared name; for an asset, of the names that stand for files
}

// Find returns the first alternative that has one of the forms, trying each form in turn, or nil.
func (t *Type) Find(forms ...Form) *Alternative {
	for _, form := range forms {
		for i := range t.Alternatives {
			if t.Alternatives[i].Form == form {
				return &t.Alternatives[i]
			}
		}
	}
	return nil
}

// Has reports whether any alternative has one of the forms.
func (t *Type) Has(forms ...Form) bool { return t.Find(forms...) != nil }

// Links reports whether a value of this type may name something.
func (t *Type) Links() bool { return t.links }

// Names returns the kinds that a section gets from being named by a value of this type.
func (t *Type) Names() (kinds Kinds) {
	for i := range t.Alternatives {
		kinds = kinds.With(t.Alternatives[i].Kinds)
	}
	return kinds
}

// Words returns the words that the type takes, each once.
func (t *Type) Words() (words []string) {
	for _, a := range t.Alternatives {
		switch a.Form {
		case Word, Exact, Prefix, Flags:
			words = append(words, a.Words...)
		case Bool:
			words = append(words, "true", "false")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(words, func(word string) bool {
		repeated := seen[word]
		seen[word] = true
		return repeated
	})
}

// Allows reports whether a number lies within the limits.
func (a *Alternative) Allows(number float64) bool { return a.Low <= number && number <= a.High }
