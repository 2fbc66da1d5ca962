package answers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/answers"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestNoAnswerIsAnotherKeysOrAnOldOne(t *testing.T) {
	st := storetest.New()
	var keys []string
	for i := range 300 { // more than have columns, of every length, and differing only in the middle
		padding := strings.Repeat("x", i%20)
		keys = append(keys, fmt.Sprint(padding, i, padding))
		storetest.Set(st, fmt.Sprint("A.", keys[i], "=", i))
	}
	var kept answers.ByName
	byText, byAddress := 0, 0
	for range 6 {
		for _, key := range keys {
			section, id := storetest.IDs(st, "A."+key)
			want := st.Lookup(section, id)
			recent := kept.Answer(section, kept.Recent(key), st.Version)
			found, _ := kept.Find(section, key, st.Version)
			if recent != nil && recent != want || found != nil && found != want {
				t.Fatalf("%s has a wrong answer", key)
			}
			if old := kept.Answer(section, kept.Recent(key), st.Version+1); old != nil {
				t.Fatalf("%s has an answer for the next version", key)
			}
			if found != nil {
				byText++
			}
			if recent != nil {
				byAddress++
			}
			kept.Put(st, section, key, id, want, 1<<16)
		}
	}
	if byText < 256 || byAddress < 200 {
		t.Errorf("only %d reads were answered by their text, and %d by their address", byText, byAddress)
	}
}
