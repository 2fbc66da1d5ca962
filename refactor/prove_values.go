package refactor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// An author says who chose the new text of a trial.
//
// The user is trusted further than a fix. After the user's edit, a reference may fall back on an inherited value
// because the line that it led to is gone, and a new reference may lead to a value that only the running game sets.
type author int

const (
	byFix author = iota
	byUser
)

// checkValues returns a violation for each value that changes in a way that the edits do not intend.
func (t *trial) checkValues(author author) []*violation {
	return t.checkEachProgram(func(programs programPair) []*violation {
		proof := valueProof{
			trial:     t,
			programs:  programs,
			oldConfig: programs.before.NewCursor(),
			newConfig: programs.after.NewCursor(),
			author:    author,
		}
		return proof.run()
	})
}

// A valueProof checks that each value which differs in one program does so through an edited line.
type valueProof struct {
	*trial
	programs             programPair
	oldConfig, newConfig *resolver.Cursor
	author               author
}

func (p *valueProof) run() (violations []*violation) {
	removedBy := map[keyID]ast.Place{}
	for _, change := range p.changes() {
		key := keyID{change.Section, change.Key}
		oldLookup := traceLookup(p.oldConfig, key, p.forward)
		if v := p.checkChange(change, oldLookup); v != nil {
			violations = append(violations, v)
		} else if !change.After.Exists() {
			removedBy[key] = oldLookup.edit
		}
	}
	return append(violations, p.checkReaders(removedBy)...)
}

// changes returns the values whose items differ. It leaves out a % value that only computes to something else,
// because that follows from what it reads.
func (p *valueProof) changes() (changes []resolver.Change) {
	oldNames := sectionsToCompare(p.programs.before, p.oldConfig)
	newNames := sectionsToCompare(p.programs.after, p.newConfig)
	seen := make(map[string]bool, len(oldNames))
	for _, name := range slices.Concat(oldNames, newNames) {
		if !seen[name] {
			seen[name] = true
			changes = appendChanges(changes, p.oldConfig.Section(name), p.newConfig.Section(name))
		}
	}
	return changes
}

func appendChanges(changes []resolver.Change, oldSection, newSection resolver.Section) []resolver.Change {
	name := oldSection.Name()
	for key, before := range oldSection.All() {
		if after := newSection.Value(key); before.Exists() && !haveSameItems(before, after) {
			changes = append(changes, resolver.Change{Section: name, Key: key, Before: before, After: after})
		}
	}
	for key, after := range newSection.All() {
		if before := oldSection.Value(key); after.Exists() && !before.Exists() {
			changes = append(changes, resolver.Change{Section: name, Key: key, Before: before, After: after})
		}
	}
	return changes
}

func haveSameItems(a, b resolver.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if a.Item(i).Raw() != b.Item(i).Raw() {
			return false
		}
	}
	return true
}

// checkChange returns nil if the edits intend a change.
func (p *valueProof) checkChange(change resolver.Change, oldLookup lookupTrace) *violation {
	isByUser := p.author == byUser
	isDirect := oldLookup.passesEdit() && oldLookup.reference.Source == nil
	if isDirect && (change.After.Exists() || isByUser) {
		return nil
	}
	key := keyID{change.Section, change.Key}
	newLookup := traceLookup(p.newConfig, key, p.backward)
	isLost := change.Before.Exists() && !change.After.Exists()
	switch {
	case isLost && newLookup.editIsReference && !isByUser:
		// A reference that leads nowhere now hides an inherited value.
		at := p.oldPlace(newLookup.edit)
		return p.lostValue(key, at).blame(at)
	case isDirect, newLookup.editIsReference:
		return nil
	case isLost:
		at := cmp.Or(oldLookup.reference, change.Before.Place())
		return p.lostValue(key, at).blame(oldLookup.edit)
	case newLookup.passesEdit(), oldLookup.passesEdit() && isByUser:
		return nil
	case !oldLookup.passesEdit() && newLookup.byCommand:
		return nil // The value follows what its command reads.
	}
	at := cmp.Or(change.Before.Place(), p.oldPlace(change.After.Place()))
	v := newViolation(at, "%s would change from %s to %s%s",
		key, quoteValue(change.Before), quoteValue(change.After), p.describeProgram(p.programs.before))
	return v.blame(oldLookup.edit)
}

func (p *valueProof) lostValue(key keyID, at ast.Place) *violation {
	return newViolation(at, "%s would lose its value%s", key, p.describeProgram(p.programs.before))
}

// checkReaders returns a violation for each command, in any file of the game, that reads a removed key.
// removedBy holds the edit that removes each key.
func (p *valueProof) checkReaders(removedBy map[keyID]ast.Place) (violations []*violation) {
	if len(removedBy) == 0 {
		return nil
	}
	view := p.programs.before.NewView()
	isRead := map[string]bool{}
	for removed := range removedBy {
		if view.Has(removed.key, model.Read) {
			isRead[removed.key] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(isRead)) {
		for _, link := range view.Game.LinksNamed(name) {
			key := keyID{link.Target.Section, name}
			culprit, isRemoved := removedBy[key]
			if isRemoved && isCommandReadingKey(&link) && !p.forward.isEdited(link.Place) {
				v := newViolation(link.Place, "this reads %s, which would lose its value", key)
				violations = append(violations, v.blame(culprit))
			}
		}
	}
	return violations
}

func isCommandReadingKey(link *model.Link) bool {
	readsKey := link.Certain && link.Target.Category == model.KeyCategory && link.Effect == schema.Reads
	return readsKey && link.Role != model.AsReference
}

// A lookupTrace says how the lookup of one key meets the edits of a trial.
type lookupTrace struct {
	// edit is the first edit that the lookup passes, or nowhere. It is in the version that the lookup reads.
	edit ast.Place
	// editIsReference means that the edited line is itself a reference.
	editIsReference bool
	// reference is the last unedited reference that the lookup follows before that edit, or nowhere.
	reference ast.Place
	// byCommand means that a command gave the value while the config loaded.
	byCommand bool
}

func (l lookupTrace) passesEdit() bool { return l.edit.Source != nil }

// traceLookup follows the lookup of a key up to the first edited line.
func traceLookup(c *resolver.Cursor, key keyID, edits offsetMap) (trace lookupTrace) {
	recordEdit := func(at ast.Place) bool {
		edit, found := edits.editAt(wholeLines(at))
		if found {
			trace.edit = ast.Place{Source: at.Source, Span: edit.from}
		}
		return found
	}
	for _, step := range c.Section(key.section).Explain(key.key).Steps {
		isReference := step.Kind == resolver.Refers || step.Kind == resolver.Restarts
		if recordEdit(step.Place) {
			trace.editIsReference = isReference
			return trace
		}
		for _, part := range step.Parts {
			if part.Author == resolver.ByCommand {
				trace.byCommand = true
			}
			if recordEdit(part.Place) || slices.ContainsFunc(part.IncludedBy, recordEdit) {
				return trace
			}
		}
		if isReference {
			trace.reference = step.Place
		}
	}
	return trace
}
