package objects_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// capped runs a call, and fails if it allocates more than so many megabytes or does not end in time.
func capped(t *testing.T, megabytes float64, call func() error) error {
	t.Helper()
	const timeCap = 30 * time.Second // Each call takes under a second, and minutes if it is quadratic.
	var err error
	done := make(chan float64, 1)
	go func() { done <- allocated(func() { err = call() }) }()
	select {
	case used := <-done:
		if used > megabytes*(1<<20) {
			t.Errorf("it allocated %.0f MB, and may take %v", used/(1<<20), megabytes)
		}
	case <-time.After(timeCap):
		t.Fatalf("it has not ended after %v", timeCap)
	}
	return err
}

// saveOf returns a save with a root, a plain form with the number 2, and further lines.
func saveOf(items int, lines string) string {
	return fmt.Sprintf(`cfgtool world 1
world {Items:%d Draws:"7063673a00000000000000010000000000000002"}
table []
form 1 {Context:true}
given 1 {Form:1}
item 1 "" {Given:1}
form 2 {ID:"It"}
given 2 {Form:2}
%send unchecked
`, items, lines)
}

// numbered formats a text for each number from first to last. Its arguments are the number and the one before it.
func numbered(first, last int, format string) string {
	var text strings.Builder
	for number := first; number <= last; number++ {
		fmt.Fprintf(&text, format, number, number-1)
	}
	return text.String()
}

type link struct {
	Next *link
	List []link
}

func linkSave(value string) string {
	return saveOf(2, "table [\"Link\"]\nitem 2 \"It\" {In:1 Given:2} "+value+"\n")
}

func TestASavePastALimitIsRefused(t *testing.T) {
	const nested = 9000
	manyParts := strings.Repeat(`{Form:2 Amount:"1"} `, 100_000)
	for _, c := range []struct {
		name      string
		save      string
		kind      error
		message   string
		megabytes float64
	}{
		{"claimed items", saveOf(2_000_000_000, ""), objects.ErrDamaged, "cannot have 2000000000 items", 1},
		{"claimed items and short lines", saveOf(1_000_000, strings.Repeat("item \n", 1_000_000)),
			objects.ErrDamaged, "cannot have 1000000 items", 80},
		{"deep value", linkSave(strings.Repeat("{Next:&1=", 1_000_000)),
			objects.ErrLimit, "line 10 of the save: values may be nested 10000 deep", 80},
		{"misfit at each level", linkSave(strings.Repeat("{List:[", nested) + strings.Repeat(" 1]}", nested)),
			objects.ErrLimit, "nested", 40},
		{"deep path", saveOf(1, numbered(1, 100_001, "path %d {Under:%d ID:\"a\"}\n")),
			objects.ErrLimit, "100000 levels deep", 150},
		{"parts", saveOf(2, "item 2 \"It\" {In:1 Given:2 More:[{Parts:["+manyParts+"]}]}\n"),
			objects.ErrLimit, "256 kinds", 100},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := setUp(t, goods)
			register(f, "Link", objects.Factory[link]{})
			f.spawn("Bag")
			f.refuses(c.kind, c.message, func() error {
				return capped(t, c.megabytes, func() error { return f.restore(c.save) })
			})
		})
	}
}

// An endless reader leaves each buffer as it is.
type endless struct{}

func (endless) Read(buffer []byte) (int, error) { return len(buffer), nil }

func TestTheSizeOfASave(t *testing.T) {
	f := setUp(t, goods)
	tooLarge := bytes.NewReader(make([]byte, objects.DefaultMaxSaveSize+1))
	f.refuses(objects.ErrLimit, "268435456 bytes", func() error {
		return capped(t, 1, func() error { return f.Restore(tooLarge) })
	})

	f = setUp(t, goods, objects.WithMaxSaveSize(1<<20))
	f.refuses(objects.ErrLimit, "WithMaxSaveSize", func() error {
		return capped(t, 8, func() error { return f.Restore(endless{}) })
	})
	f.ok(f.root.SpawnMany("Anvil", 50_000, nil))
	var written bytes.Buffer
	err := f.Save(&written)
	f.is([]any{errors.Is(err, objects.ErrLimit), written.Len()}, "[true 0]")
}

func TestNoSaveIsWrittenThatIsTooDeepToRead(t *testing.T) {
	f := setUp(t, goods)
	deepest := f.root
	for range 100_000 {
		deepest = f.must(deepest.Spawn("Anvil"))
	}
	f.ok(setUp(t, goods).restore(f.save()))
	f.must(deepest.Spawn("Anvil"))
	f.is(errors.Is(f.Save(io.Discard), objects.ErrLimit), "true")
}

func TestOddSavesWithinTheLimitsTakeLinearTimeAndMemory(t *testing.T) {
	const count = 50_000
	const box = "form 3 {ID:\"Box\" Collection:\"container\" Settings:{Weight:\"1\"}}\ngiven 3 {Form:3}\n" +
		"item 2 \"Box\" {In:1 Given:3}\n"
	names := numbered(1, count, `"N%[1]d" `)
	linkedList := strings.Repeat("{Gone:1 Next:&1=", 9000) + "{}" + strings.Repeat("}", 9000)
	deepPaths := numbered(1, count, "path %d {Under:%d ID:\"a\"}\n")
	for name, save := range map[string]string{
		"high numbers": saveOf(count, numbered(2, count, "item %[1]d \"It%[1]d[4000000000]\" {In:1 Given:2}\n")),
		"nested containers": saveOf(count,
			box+numbered(3, count, "item %[1]d \"Box[%[1]d]\" {In:%d Given:3 More:[{Held:true}]}\n")),
		"losses in a deep tree": saveOf(count, deepPaths+"table [\"Gone\"]\n"+
			numbered(2, count, "item %[1]d \"b\" {Under:%[1]d In:1 Given:2} 0\n")),
		"losses in a linked list": linkSave(linkedList),
		"columns":                 saveOf(1, "table ["+names+"]\n"),
		"behaviours":              saveOf(1, "form 3 {Settings:{Behaviors:["+names+"]}}\n"),
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, goods)
			register(f, "Link", objects.Factory[link]{})
			if err := capped(t, 600, func() error { return f.restore(save) }); !resolver.Usable(err) {
				t.Fatal(err)
			}
		})
	}
}

func TestItemsWithFarApartNumbersKeepTheirPaths(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(1))
	f.ok(f.restore(saveOf(3, `item 2 "Anvil[4000000000]" {In:1 Given:2}
item 3 "Anvil[100]" {In:1 Given:2}
`)))
	f.ok(f.root.SpawnMany("Anvil", 102, nil))
	f.is([]string{f.at("Anvil[100]").Section(), f.at("Anvil[102]").Section()}, "[ Anvil]")
	f.ok(f.EndStep())
	far := f.at("Anvil[4000000000]")
	f.ok(far.Delete())
	_, found := f.root.Locate("Anvil[4000000000]")
	f.ok(f.Undo())
	f.is([]any{found, f.at("Anvil[4000000000]") == far, f.spawn("Anvil")}, "[false true /Anvil[103]]")
}
