package sheet

import (
	"fmt"
	"regexp"
	"strconv"
)

// Message is a whole sentence, legend or table head in English, with a slot for each argument.
// It is always written as a constant, so that the type checker can list all that there is to translate.
//
//	%d       an int as it is, such as the number of a unit
//	%v       a quantity: an int with its thousands grouped, or what Text makes of any other value
//	%s, %q   a text; the same in quotes
//	%[2]v    the second argument, wherever it stands
//	{a|b}    a if the slot before it holds 1, and otherwise b: "%v {sample is|samples are} wrong"
//	{2:a|b}  the same, by the second argument, which need have no slot
//	%%       a per cent sign
type Message string

var slots = regexp.MustCompile(`%%|%(?:\[([1-9])\])?([dvsq])|\{(?:([1-9]):)?([^{}|]*)\|([^{}|]*)\}`)

// Say words a message for the reader. With no arguments, the message has no slots.
// Call it when the text is wanted, and not in a package's variables. No logic may depend on its result.
func Say(m Message, args ...any) string {
	if len(args) == 0 {
		return string(m)
	}
	next, latest := 0, ""
	return slots.ReplaceAllStringFunc(string(m), func(slot string) string {
		parts := slots.FindStringSubmatch(slot)
		place, verb, counted, one, many := parts[1], parts[2], parts[3], parts[4], parts[5]
		if counted != "" {
			latest = fill("d", args, int(counted[0]-'1'))
		}
		switch {
		case slot == "%%":
			return "%"
		case verb == "" && latest == "1":
			return one
		case verb == "":
			return many
		case place != "":
			next = int(place[0] - '1')
		}
		latest = fill(verb, args, next)
		next++
		return latest
	})
}

func fill(verb string, args []any, place int) string {
	if place >= len(args) {
		return "%!(MISSING)"
	}
	arg := args[place]
	if n, isInt := arg.(int); isInt && verb == "v" {
		return grouped(n)
	}
	if verb == "q" {
		return strconv.Quote(fmt.Sprint(arg))
	}
	return Text(arg)
}
