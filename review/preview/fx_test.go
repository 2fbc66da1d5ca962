package preview

import (
	"math"
	"testing"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestSlots(t *testing.T) {
	config, err := resolver.LoadBytes("game.ini", []byte(`
[Grow]
Type = scale
EndTime = 1 ~ 3
EndValue = 3
[Blush]
Type = hsl
Stagger = true
EndTime = 1
StartValue = red
EndValue = blue
`))
	if err != nil {
		t.Fatal(err)
	}
	j := newJob(&model.View{Cursor: config.Cursor()}, Options{})
	slots, duration := j.readSlots([]string{"Grow", "Gone", "Blush"})
	if len(slots) != 2 || duration != 3 || len(j.notes) != 1 {
		t.Fatalf("got %d slots in %g s, with the notes %q", len(slots), duration, j.notes)
	}
	if got := slots[0].at(1, 1); got != 2 {
		t.Errorf("halfway from a scale of 1 to 3 is %g", got)
	}
	if hue := slots[1].at(0, 2.5); math.Abs(hue-1.0/3) > 1e-6 {
		t.Errorf("halfway from red to blue has the hue %g", hue)
	}
}
