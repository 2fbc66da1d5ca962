package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxOverrides is how many fit in a menu.
const maxOverrides = 40

// An override is an offer to copy an inherited key into a section. It is also the data of its code action.
type override struct {
	URI     uri.URI     `json:"uri"`
	Version int32       `json:"version"`
	Header  int         `json:"header"` // the offset of the section's header
	Key     string      `json:"key"`
	Value   ast.Literal `json:"value"`
}

// overrideActions offers, on a header, to copy each key that its section inherits.
//
// An editor asks whenever the cursor is on a header, and each edit takes a pass over the file to learn its layout.
// So the edits are left out if the editor will ask for the one that the user picks.
func (s *server) overrideActions(v *view, offset int) (actions []protocol.CommandOrCodeAction) {
	for _, o := range v.overrides(offset) {
		action := &protocol.CodeAction{
			Title: fmt.Sprintf("Override %s = %s", ast.Printable(o.Key), explain.Short(o.Value.Items)),
			Kind:  new(protocol.CodeActionKindRefactorRewrite),
		}
		var err error
		if s.supports.resolvedEdits {
			action.Data, err = json.Marshal(o)
		} else {
			action.Edit, err = s.overrideEdit(v.document, o)
		}
		if err == nil {
			actions = append(actions, action)
		}
	}
	return actions
}

// CodeActionResolve adds the edit to an override. Other actions have theirs already.
func (s *server) CodeActionResolve(_ context.Context, action *protocol.CodeAction) (*protocol.CodeAction, error) {
	if action.Edit != nil {
		return action, nil
	}
	var o override
	if err := json.Unmarshal(action.Data, &o); err != nil {
		return nil, err
	}
	d := s.documentOf(o.URI)
	if d == nil || d.version != o.Version {
		return nil, errors.New("the file has changed since this action was offered")
	}
	edit, err := s.overrideEdit(d, o)
	action.Edit = edit
	return action, err
}

func (s *server) overrideEdit(d *document, o override) (*protocol.WorkspaceEdit, error) {
	editor := ast.NewEditorFor(d.file())
	if err := editor.Add(o.Header, o.Key, o.Value); err != nil {
		return nil, err
	}
	edits, err := editor.Edits()
	if err != nil {
		return nil, err
	}
	return s.documentEdit(d, edits), nil
}

func (v *view) overrides(offset int) (overrides []override) {
	n, section := v.modelFile.NodeAt(offset)
	if n == nil || n.Kind != ast.Header {
		return nil
	}
	for key := range v.program.Config(section).All() {
		if len(overrides) == maxOverrides {
			break
		}
		steps := v.program.Explain(section, key).Steps
		owner := slices.IndexFunc(steps, func(step resolver.Step) bool { return len(step.Parts) > 0 })
		if owner <= 0 {
			continue // The key has no value, or is the section's own.
		}
		o := override{URI: v.uri, Version: v.version, Header: n.Name.Start, Key: key, Value: asWritten(steps[owner])}
		// JSON would change bytes that are not UTF-8, as the value of a parent in a Latin-1 file may have.
		if utf8.ValidString(key + strings.Join(o.Value.Items, " ")) {
			overrides = append(overrides, o)
		}
	}
	return overrides
}

// asWritten returns a value that means the same in an heir. A reference stays one, and a list has what += added.
func asWritten(step resolver.Step) ast.Literal {
	first := step.Parts[0]
	value := ast.Literal{Quoted: first.Quoted}
	for _, part := range step.Parts {
		value.Items = append(value.Items, part.Items...)
	}
	value.Reference = !first.Quoted && len(value.Items) == 1 && ast.IsReference(value.Items[0])
	return value
}
