package command

import (
	"github.com/zeebo/xxh3"
)

// compareText returns the difference of the first bytes that differ, as the C library does. The end of a text is a 0.
func compareText(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return byteOrZero(a, i) - byteOrZero(b, i)
}

func byteOrZero(text string, i int) int {
	if i < len(text) {
		return int(text[i])
	}
	return 0
}

func stringCommands() []*Command {
	hash := func(_ *Machine, args []Value) Value {
		return Value{Type: ID, Int: int64(xxh3.HashString(args[0].Text))}
	}
	return []*Command{
		New("Command.Hash Text:text", hash),
		New("Command.GetStringID Text:text", hash),
		// orx drops the upper half of the id before it looks the text up, so it finds none.
		New("Command.GetStringFromID ID:id", func(*Machine, []Value) Value { return Value{} }),
		New("Command.GetStringLength Text:text", func(_ *Machine, args []Value) Value {
			return IntValue(len(args[0].Text))
		}),
		New("Command.GetUpperCaseString Text:text", func(_ *Machine, args []Value) Value {
			return TextValue(mapASCII(args[0].Text, 'a', 'A'))
		}),
		New("Command.GetLowerCaseString Text:text", func(_ *Machine, args []Value) Value {
			return TextValue(Lower(args[0].Text))
		}),
		New("Command.Compare A:text B:text [MatchCase:bool]", func(_ *Machine, args []Value) Value {
			if Optional(args, 2).Bool {
				return IntValue(compareText(args[0].Text, args[1].Text))
			}
			return IntValue(compareText(Lower(args[0].Text), Lower(args[1].Text)))
		}),
		New("Command.GetSubString Text:text Start:int [Stop:int]", substring),
	}
}

// substring counts a negative offset from the end of the text. A Stop of 0 is the end.
func substring(_ *Machine, args []Value) Value {
	text := args[0].Text
	offset := func(n int64) int {
		if n < 0 {
			return max(0, len(text)+int(n))
		}
		return min(len(text), int(n))
	}
	start := offset(args[1].Int)
	stop := len(text)
	if n := Optional(args, 2).Int; n != 0 {
		stop = offset(n)
	}
	return TextValue(text[start:max(start, stop)])
}

// Lower lowers ASCII letters only, as orx does.
func Lower(name string) string { return mapASCII(name, 'A', 'a') }

// mapASCII replaces the 26 letters that start at from with those that start at to.
func mapASCII(text string, from, to byte) string {
	var changed []byte
	for i := range len(text) {
		if from <= text[i] && text[i] < from+26 {
			if changed == nil {
				changed = []byte(text)
			}
			changed[i] += to - from
		}
	}
	if changed == nil {
		return text
	}
	return string(changed)
}
