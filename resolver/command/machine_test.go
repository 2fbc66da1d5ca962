package command_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/resolver/command"
)

// A host has variables and aliases, and no config.
type host struct {
	set       *command.Set
	variables map[string]string
}

func (h *host) Commands() *command.Set                { return h.set }
func (h *host) Section() string                       { return "Here" }
func (h *host) Variable(section, key string) string   { return h.variables[section+"."+key] }
func (h *host) SetVariable(section, key, text string) { h.variables[section+"."+key] = text }

func (h *host) EditAlias(_ string, edit func(*command.Set) bool) bool {
	h.set = h.set.Extend()
	return edit(h.set)
}

func TestAParsedLineFollowsItsAliasesAndVariables(t *testing.T) {
	h := &host{command.Core(func(*command.Set) {}), map[string]string{"Here.N": "5"}}
	m := command.Machine{Host: h, Lines: command.LineCache{Size: 8}}
	for _, step := range []struct {
		line, want string
		usedStack  bool
	}{
		{"Command.AddAlias Op * 2, Op &.N", "10", false},
		{"Op &Here.N", "10", false},
		{"Command.AddAlias Op + 2, >.N Return 6", "6", false},
		{"Op &Here.N", "8", false},
		{`> Return "a b", Return "<&&^"`, "a b&^", false},
		{"> Return 1", "1", true},
		{"Return <", "1", true},
	} {
		if r := m.Run(step.line); r.String() != step.want || r.Err != nil || r.UsedStack != step.usedStack {
			t.Errorf("%s: got %+v, want %q", step.line, r, step.want)
		}
	}
	if m.Lines.Hits != 1 {
		t.Errorf("%d lines were found parsed", m.Lines.Hits)
	}
}
