package rules

import (
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// checkSyntax reports whether orx reads a key of flags as it was meant.
func (c *collision) checkSyntax(flags model.Flags, key string) bool {
	if flags.Numeric {
		return c.checkNumber(flags.Value, key)
	}
	for item := range flags.Value.Items() {
		if item.IsCommand() {
			continue
		}
		if !c.checkFlagName(item, key, flags.Value.Len()) {
			return false
		}
		c.checkRoomFor(item)
	}
	return true
}

// checkNumber reports whether orx reads a numeric mask as it is written.
func (c *collision) checkNumber(v resolver.Value, key string) bool {
	number, rest, _ := value.Int(v.Raw())
	isAllOnes := number&(number+1) == 0
	switch {
	case v.Len() > 1 || rest != "" && !v.IsRange():
		c.Reportf(v.Item(0).Place(), "%s starts with a number, so orx reads only %d; write one mask, or only names",
			key, number)
	case uint16(number) == 0 && number != 0:
		c.Reportf(v.Place(), "flags have %d bits, so orx reads %s as 0", model.MaxCollisionFlags, ast.Quote(v.Raw()))
	case number > math.MaxUint16 && !isAllOnes:
		c.Reportf(v.Place(), "flags have %d bits, so orx reads %s as %#x",
			model.MaxCollisionFlags, ast.Quote(v.Raw()), uint16(number))
	default:
		return true
	}
	return false
}

// checkFlagName reports whether one of a key's items, of which there are count, is meant as the name of one flag.
func (c *collision) checkFlagName(item resolver.Value, key string, count int) bool {
	name := item.Raw()
	words := strings.Fields(name)
	isList := strings.ContainsAny(name, ",|") || len(words) > 1 && c.Has(words[0], model.Mentioned)
	switch {
	case name == "0" && count == 1:
		hintf(c.Pass, item.Place(), "orx takes 0 for the name of a flag, and gives it a bit; leave %s empty", key)
	case isWholeNumber(name):
		c.Reportf(item.Place(), "orx takes %s for the name of a flag here; write one mask, or only names",
			ast.Quote(name))
	case isList:
		isSeparator := func(r rune) bool { return strings.ContainsRune(",| \t", r) }
		d := c.Reportf(item.Place(), "orx takes %s for the name of one flag", ast.Quote(name))
		suggestList(d, name, strings.Join(strings.FieldsFunc(name, isSeparator), " # "))
	default:
		return true
	}
	return false
}

// checkRoomFor finds a flag that CollisionFlagList lacks, or for which no bit is left.
func (c *collision) checkRoomFor(item resolver.Value) {
	name := item.Raw()
	listed := len(c.physics.Listed())
	room := model.MaxCollisionFlags - listed
	isUnlisted := listed > 0 && len(c.physics.Flag(name).Names) > 0
	switch {
	case isUnlisted && room > 0 && len(c.all.names) <= room:
		hintf(c.Pass, item.Place(),
			"CollisionFlagList lacks %s, so its bit depends on the order in which objects are made", ast.Quote(name))
	case room < len(c.all.names) && c.all.names[room] == strings.ToLower(name):
		c.Reportf(item.Place(),
			"with %s the game has more than %d collision flags, so orx gives the last that it meets no bit",
			ast.Quote(name), model.MaxCollisionFlags)
	}
}
