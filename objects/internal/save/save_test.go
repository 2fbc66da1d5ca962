package save

import (
	"errors"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/state"
)

const jug = `cfgtool world 1
world {Items:3 Draws:"7063673a00000000000000010000000000000002"}
table []
form 1 {Context:true}
given 1 {Form:1}
item 1 "" {Given:1}
form 2 {Section:"Jug" ID:"Jug" Collection:"container"}
given 2 {Form:2}
item 2 "Jug" {In:1 Given:2}
form 3 {Section:"Oil" ID:"Oil" Collection:"liquid" Kind:"Oil"}
given 3 {Form:3}
item 3 "Oil" {In:2 Given:3 More:[{Held:true Owner:1 Parts:[{Form:3 Amount:"2" Weight:"0.8"}]}]}
end unchecked
`

func emptyWorld() World {
	s := &state.State{}
	s.Init(nil, false, 0)
	return World{State: s, Registry: plan.NewRegistry(false), MaxSize: 1 << 20}
}

func TestASaveIsWrittenAsItWasRead(t *testing.T) {
	w := emptyWorld()
	contents, err := Read(w, strings.NewReader(jug))
	if err != nil {
		t.Fatal(err)
	}
	w.Replace(&contents.Snapshot)
	text, err := Write(w, contents.Draws)
	if err != nil || !strings.HasPrefix(string(text), strings.TrimSuffix(jug, "unchecked\n")) {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestEditsThatWouldBreakAWorldAreRefused(t *testing.T) {
	for want, edit := range map[string][2]string{
		"it cannot have 4 items":            {"Items:3", "Items:4"},
		"it cannot have 4000000000":         {"Items:3", "Items:4000000000"},
		"its draws cannot be read":          {"7063673a", "7"},
		"is not the root":                   {"{Context:true}", "{}"},
		"is inside itself":                  {`"Jug" {In:1`, `"Jug" {In:3`},
		"a number of its own":               {"item 3", "item 2"},
		`"a/b" is no id`:                    {`item 2 "Jug"`, `item 2 "a/b"`},
		"an item that holds nothing":        {` Collection:"container"`, ""},
		"needs a container":                 {"Held:true Owner:1 ", ""},
		"do not suit it":                    {` Parts:[{Form:3 Amount:"2" Weight:"0.8"}]`, ""},
		"its quantity cannot be 0":          {`Amount:"2"`, `Amount:"0"`},
		"too heavy":                         {`Weight:"0.8"`, `Weight:"1000000000000"`},
		"line 7: Colour cannot be":          {`ID:"Jug"`, `Colour:"red"`},
		`line 3: no line starts with "tbl"`: {"table", "tbl"},
	} {
		_, err := Read(emptyWorld(), strings.NewReader(strings.Replace(jug, edit[0], edit[1], 1)))
		if !errors.Is(err, fault.ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
