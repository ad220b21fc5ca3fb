package lang

import (
	"fmt"
	"regexp"
	"strconv"
)

// Message is a whole sentence, legend or table head in English, with a slot for each argument.
// It is always written as a constant, so that the type checker can list all that there is to translate.
//
//	%d       an int as it is, such as the number of a unit
//	%v       a quantity, such as an int with its thousands grouped
//	%s, %q   a text; the same in quotes
//	%[2]v    the second argument, wherever it stands
//	{a|b}    a if the slot before it holds 1, and otherwise b: "%v {sample is|samples are} wrong"
//	{2:a|b}  the same, by the second argument, which need have no slot
//	%%       a per cent sign
type Message string

var slots = regexp.MustCompile(`%%|%(?:\[([1-9])\])?([dvsq])|\{(?:([1-9]):)?([^{}|]*)\|([^{}|]*)\}`)

// Say words a message in the language. With no arguments, the message has no slots.
func (l Language) Say(m Message, args ...any) string { return Fill(l.Translate(m), args...) }

// Fill puts the arguments into the slots of a message's translation.
func Fill(wording string, args ...any) string {
	if len(args) == 0 {
		return wording
	}
	next, latest := 0, ""
	return slots.ReplaceAllStringFunc(wording, func(slot string) string {
		parts := slots.FindStringSubmatch(slot)
		place, verb, counted, one, many := parts[1], parts[2], parts[3], parts[4], parts[5]
		if counted != "" {
			latest = write("d", args, int(counted[0]-'1'))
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
		latest = write(verb, args, next)
		next++
		return latest
	})
}

func write(verb string, args []any, place int) string {
	if place >= len(args) {
		return "%!(MISSING)"
	}
	arg := args[place]
	if n, isInt := arg.(int); isInt && verb == "v" {
		return Grouped(n)
	}
	if verb == "q" {
		return strconv.Quote(fmt.Sprint(arg))
	}
	return fmt.Sprint(arg)
}

// Grouped writes n with a comma after its thousands.
func Grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && n > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
