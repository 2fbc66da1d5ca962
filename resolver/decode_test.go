package resolver_test

import (
	"errors"
	"image/color"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cfgtool/cfgtool/resolver"
)

type weapon struct {
	Damage   int
	Upgrades []*weapon
}

type Shared struct{ Mask uint64 }

type monster struct {
	Name  string
	Level int8 `cfg:"Rank"`
	Shared
	Speed      float32
	Boss       bool
	Skipped    int `cfg:"-"`
	Default    int
	At         struct{ X, Y float32 }
	Size       [3]float64
	Tint       color.Color
	Glow       color.RGBA
	Rest, Wait time.Duration
	Host       netip.Addr
	Tags, None []string
	Weapon     weapon
}

func TestDecode(t *testing.T) {
	c := load(t, `[Base]
Name = @
Rank = 0x7
Mask = 0xFFFFFFFFFFFFFFFF
None = x
[Ogre@Base]
Speed = % / 5 2
Boss = TRUE
Skipped = 1
At = (1, 2)
Size = (3, 4, 5)
Tint = red
Glow = (1, 2, 3)
Rest = 1.5
Wait = 250ms
Host = 127.0.0.1
Tags = a # b
None =
Weapon = Club
[Club]
Damage = 3
Upgrades = Mace
[Mace]
Damage = 5
`).Cursor()
	got := monster{Default: 9}
	must(t, c.Section("Ogre").Decode(&got))
	want := monster{
		Name: "Ogre", Level: 7, Shared: Shared{1<<64 - 1}, Speed: 2.5, Boss: true, Default: 9,
		At: struct{ X, Y float32 }{1, 2}, Size: [3]float64{3, 4, 5},
		Tint: resolver.Color{R: 255}, Glow: color.RGBA{1, 2, 3, 255}, Rest: 1500 * time.Millisecond,
		Wait: 250 * time.Millisecond,
		Host: netip.MustParseAddr("127.0.0.1"), Tags: []string{"a", "b"}, Weapon: weapon{3, []*weapon{{Damage: 5}}},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(netip.Addr{})); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestDecodeListsEveryBadField(t *testing.T) {
	const text = `[Ogre]
Rank = 300
Mask = -1
Speed = 0,5
Boss = yes
Host = nowhere
Weapon = Club
Name = fine
[Club]
Upgrades = Club
`
	c := load(t, text).Cursor()
	var got struct {
		monster
		Must int `cfg:",required"`
	}
	err := c.Section("Ogre").Decode(&got)
	for _, part := range []string{
		"main.ini:2: Ogre.Rank", "main.ini:3: Ogre.Mask", "main.ini:4: Ogre.Speed", "main.ini:5: Ogre.Boss",
		"main.ini:6: Ogre.Host",
		`main.ini:10: Club.Upgrades, for the field weapon.Upgrades: a cycle: "Club" contains itself`,
		"main.ini:1: Ogre.Must",
	} {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("no %q in %v", part, err)
		}
	}
	if err := c.Section("Absent").Decode(&got); !errors.Is(err, resolver.ErrNotFound) {
		t.Errorf("an absent section gives %v", err)
	}
	if c.Section("Ogre").Decode(got) == nil {
		t.Error("a struct that is not behind a pointer gives no error")
	}
	if got.Name != "fine" || !errors.Is(err, resolver.ErrType) {
		t.Errorf("got %+v", got)
	}
}

func TestDecodeRefusesWhatOverflows(t *testing.T) {
	type limits struct {
		Small  float32
		Signed int64
		Mask   uint64
		At     [2]float32
	}
	for text, fits := range map[string]bool{
		"Small = 1e40": false, "Signed = 99999999999999999999": false, "Signed = -99999999999999999999": false,
		"Mask = 0x1FFFFFFFFFFFFFFFF": false, "At = (1, 1e40)": false,
		"Small = 1e38": true, "Signed = 9223372036854775807": true, "Signed = -9223372036854775808": true,
		"Mask = 0xFFFFFFFFFFFFFFFF": true,
	} {
		if err := load(t, "[A]\n"+text).Cursor().Section("A").Decode(new(limits)); (err == nil) != fits {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestDecodeLeavesASharedDefault(t *testing.T) {
	shared := big.NewInt(1 << 40)
	got := struct{ N *big.Int }{shared}
	must(t, load(t, "[A]\nN = 7\n").Cursor().Section("A").Decode(&got))
	if got.N.Int64() != 7 || shared.Int64() != 1<<40 {
		t.Errorf("got %v, and the default is now %v", got.N, shared)
	}
}
