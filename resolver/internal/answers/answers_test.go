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
	var cache answers.ByName
	byText, byAddress := 0, 0
	for range 6 {
		for _, key := range keys {
			section, id := storetest.IDs(st, "A."+key)
			want := st.Lookup(section, id)
			recent := cache.FindColumn(section, cache.ColumnByAddress(key), st.Version)
			found := cache.Find(section, key, st.Version)
			if recent != nil && recent.Entry != want || found != nil && found.Entry != want {
				t.Fatalf("%s has a wrong answer", key)
			}
			if old := cache.FindColumn(section, cache.ColumnByAddress(key), st.Version+1); old != nil {
				t.Fatalf("%s has an answer for the next version", key)
			}
			if found != nil {
				byText++
			}
			if recent != nil {
				byAddress++
			}
			cache.Put(st, section, key, id, want, 1<<16)
		}
	}
	if byText < 256 || byAddress < 200 {
		t.Errorf("only %d reads were answered by their text, and %d by their address", byText, byAddress)
	}
}
