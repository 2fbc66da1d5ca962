package cli

import "testing"

func TestACommandIsBuiltAloneUnderItsOwnName(t *testing.T) {
	a := &app{}
	for _, command := range a.rootCommand(nil).Commands() {
		built := a.rootCommand([]string{command.Name()}).Commands()
		if len(built) != 1 || built[0].Name() != command.Name() {
			t.Errorf("%s builds %d commands, the first of which is %s", command.Name(), len(built), built[0].Name())
		}
	}
}
