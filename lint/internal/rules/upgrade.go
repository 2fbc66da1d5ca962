package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// oldKeys are the names of the old keys that the game sets anywhere, whether or not they are old where it does.
var oldKeys = &rule.Fact[map[string]bool]{
	Name:         "old keys in use",
	SameInLevels: true,
	Compute:      listOldKeys,
}

func listOldKeys(p *rule.Pass) map[string]bool {
	names := map[string]bool{}
	for _, kind := range p.Schema.Kinds {
		for _, key := range kind.Keys {
			if key.Old && (key.IsFamily() || p.Has(key.Name, model.Assigned)) {
				names[strings.Trim(key.Name, "*")] = true
			}
		}
	}
	return names
}

var staleKey = &rule.Rule{
	Name:     "stale-key",
	Severity: ast.Warning,
	Summary:  "A key of an older orx",
	Needs:    []rule.AnyFact{oldKeys, forwardedKeys},
	Block:    checkRemovedKeys,
	File:     checkOldKeys,
}

func checkRemovedKeys(p *rule.Pass, b *model.Block) {
	for k := range keysOf(p, b) {
		if k.Removed == nil || k.Listed || p.GameMayRead(k.name) || scrollReads(p, k.Removed) {
			continue
		}
		d := p.Reportf(k.at, "%s no longer reads %s (%s)",
			k.Removed.Reader, ast.Quote(k.name), uncapitalize(k.Removed.About))
		if k.Removed.Successor != "" {
			d.Message += "; use " + k.Removed.Successor
		}
	}
}

func checkOldKeys(p *rule.Pass, f *model.File) {
	if hasOldKey(p, f.Text) {
		reportOldKeys(p, f)
	}
}

// scrollReads reports whether the game's own copy of Scroll, which may be old, still reads a key.
func scrollReads(p *rule.Pass, key *schema.Key) bool {
	name := strings.TrimSuffix(key.Name, ":*")
	return p.Code.ScrollReads(name) || p.Code.ScrollReads(name+":")
}

// An oldKeyUse is all the lines of one file that set one old key.
type oldKeyUse struct {
	first writtenKey
	count int
	fix   []ast.Edit
}

// reportOldKeys gives one hint for each old key of a file, with the fixes of all its lines that can have one.
func reportOldKeys(p *rule.Pass, f *model.File) {
	var uses []*oldKeyUse
	blocks := f.Blocks()
	for i := range blocks {
		if !mayHaveOldKey(p, &blocks[i]) { // a level that changes its section then leaves the file alone
			continue
		}
		for k := range keysOf(p, &blocks[i]) {
			if !k.Listed || !k.Key.Old || !isOldForAll(p, k) {
				continue
			}
			index := slices.IndexFunc(uses, func(use *oldKeyUse) bool { return use.first.name == k.name })
			if index < 0 {
				index = len(uses)
				uses = append(uses, &oldKeyUse{first: k})
			}
			uses[index].count++
			uses[index].fix = append(uses[index].fix, upgrade(p, k)...)
		}
	}
	for _, use := range uses {
		d := p.Reportf(use.first.at, "%s still works, %s", ast.Quote(use.first.name), replacementOf(use.first.Key))
		if use.count > 1 {
			d.Message += " (" + countOf(use.count, "time") + " in this file)"
		}
		d.Severity = ast.Hint
		d.Fix = use.fix
	}
}

func mayHaveOldKey(p *rule.Pass, b *model.Block) bool {
	return hasOldKey(p, b.File.Text[b.Nodes[0].Span.Start:b.Nodes[len(b.Nodes)-1].Span.End])
}

// hasOldKey reports whether a text has the name of an old key anywhere.
func hasOldKey(p *rule.Pass, text string) bool {
	for name := range oldKeys.Of(p) {
		if strings.Contains(text, name) {
			return true
		}
	}
	return false
}

func isOldForAll(p *rule.Pass, k writtenKey) bool {
	for kind := range p.Schema.Each(k.Kinds) {
		if !kind.Key(k.name).Old {
			return false
		}
	}
	return true
}

func replacementOf(key *schema.Key) string {
	switch {
	case key.Instead != "":
		return "and is old; " + key.Instead
	case len(key.Becomes) > 1:
		return "and is now " + key.Successor + " with " + strings.Join(key.Becomes[1:], " and ")
	}
	return "and is now called " + key.Successor
}

// upgrade returns the edits that replace an old key, or none if the engine or the game could tell the difference.
func upgrade(p *rule.Pass, k writtenKey) []ast.Edit {
	// The first of these is the new name. The others are whole lines to add.
	lines := k.Key.Becomes
	if len(lines) == 0 || !isUpgradedAlike(p, k) || !isSimpleAssignment(p, k) {
		return nil
	}
	for _, line := range lines {
		key, _, _ := strings.Cut(line, " ")
		if !canAddKey(p, k, key) {
			return nil
		}
	}
	if !isUsedOnlyByEngine(p, k, k.name) || !areHeirsUnaffected(p, k.section, k.name, len(lines) > 1) {
		return nil
	}
	if len(lines) == 1 {
		return replacement(k.at, lines[0])
	}
	text := k.block.File.Text
	lineStart := strings.LastIndexAny(text[:k.at.Start], "\r\n") + 1
	indent := text[lineStart:k.at.Start]
	if strings.Trim(indent, " \t") != "" {
		return nil
	}
	newline := "\n"
	if k.block.File.Contains("\r\n") {
		newline = "\r\n"
	}
	return replacement(k.at, strings.Join(slices.Concat(lines[1:], lines[:1]), newline+indent))
}

// isUpgradedAlike reports whether each kind that reads an old key has the same replacement for it.
func isUpgradedAlike(p *rule.Pass, k writtenKey) bool {
	for kind := range p.Schema.Each(k.Kinds) {
		if !slices.Equal(kind.Key(k.name).Becomes, k.Key.Becomes) {
			return false
		}
	}
	return true
}

// isSimpleAssignment reports whether a key is set once, to one item that means the same under another name.
func isSimpleAssignment(p *rule.Pass, k writtenKey) bool {
	// A list is read whole under some names and drawn from under others, and @Section forwards the key's name.
	v := p.Value(k.section.Name, k.name)
	written := k.node.Value.Of(k.block.File.Text)
	forwardsName := ast.IsReference(written) && written != "@" && !strings.Contains(written, ".")
	if v.Len() != 1 || forwardsName {
		return false
	}
	own := p.Explain(k.section.Name, k.name).Steps[0]
	if len(own.Parts) != 1 || len(own.Overridden) > 0 {
		return false
	}
	// The new name hides an ancestor's old one, as the old did, unless it is empty.
	// Among settings the old name may win.
	hidesAlike := len(k.Key.Becomes) == 1 && v.Raw() != "" && !k.Kinds.Meets(p.Schema.Settings)
	return len(own.Hidden) == 0 || hidesAlike
}

// isUsedOnlyByEngine reports whether no code, command, reference or other file has to do with a key of a section.
func isUsedOnlyByEngine(p *rule.Pass, k writtenKey, key string) bool {
	return !p.Code.Mentions(key) && !p.Has(key, model.Read|model.Written) && !p.IsSetElsewhere(k.section.Name, key)
}

// canAddKey reports whether a key can be added to a section, and be read only by the kinds that read the old one.
func canAddKey(p *rule.Pass, k writtenKey, key string) bool {
	return !p.Value(k.section.Name, key).Exists() && !slices.Contains(k.section.ReferenceKeys, key) &&
		p.TypeOf(key, k.kinds).Kinds.Within(k.Kinds) && isUsedOnlyByEngine(p, k, key)
}

// areHeirsUnaffected reports whether no heir sets the old key, which the new one would hide,
// and no reference leads here.
func areHeirsUnaffected(p *rule.Pass, s *model.Section, old string, addsKeys bool) bool {
	queue := []*model.Section{s}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		if i > 0 && (addsKeys || at == s || setsItself(p, at.Name, old)) || isForwardedTo(p, at.Name, old) {
			return false
		}
		if at.HasHeirs {
			queue = slices.AppendSeq(queue, p.Heirs(at.Name))
		}
	}
	return s.Name != p.DefaultParent()
}

// forwardedKeys are the old keys that some section sets to a reference.
var forwardedKeys = &rule.Fact[map[string]bool]{
	Name:         "old keys that are references",
	SameInLevels: true,
	Needs:        []rule.AnyFact{oldKeys},
	Compute:      listForwardedKeys,
}

func listForwardedKeys(p *rule.Pass) map[string]bool {
	old, forwarded := oldKeys.Of(p), map[string]bool{}
	p.Reads.AddAnything()
	for s := range p.Sections() {
		for _, key := range s.ReferenceKeys {
			if old[key] && p.Value(s.Name, key).Raw() != s.Name {
				forwarded[key] = true
			}
		}
	}
	return forwarded
}

// isForwardedTo reports whether some section may have Key = @Section.
func isForwardedTo(p *rule.Pass, section, key string) bool {
	return p.Has(section, model.Referenced) && forwardedKeys.Of(p)[key]
}
