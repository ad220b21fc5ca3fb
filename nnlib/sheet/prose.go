package sheet

import (
	"fmt"
	"regexp"
	"strings"
)

// Prose is text with formulas inside its sentences, in two forms.
type Prose struct{ Markdown, Plain string }

// String returns the plain form.
func (p Prose) String() string { return p.Plain }

// MIMEBundle gives the forms in which a notebook shows the text.
func (p Prose) MIMEBundle() (map[string]any, error) {
	return map[string]any{"text/markdown": p.Markdown, "text/plain": p.Plain}, nil
}

var (
	// As in Jupyter, a dollar sign after a backslash is money.
	formulaSpan = regexp.MustCompile(`(?s)\\.|` + "`[^`]*`" + `|\$\$(.+?)\$\$|\$((?:\\.|[^$\\])+)\$`)
	verbs       = regexp.MustCompile(`\\%|%%|%(?:\[([1-9])\])?([-+0]?\d*(?:\.\d+)?[vsdqfeg])`)
)

// Markdown puts values into Markdown that has formulas between dollar signs. It works like fmt.Sprintf:
//
//	sheet.Markdown(`The winner moves to $\mathbf{w} = %v$.`, w)
//
// With %v, a number or a vector is written as Math or a table writes it, and a Formula or Prose stays what it is.
// Any other text stays text. With no arguments, the format has no slots.
func Markdown(format string, args ...any) Prose {
	var markdown, plain strings.Builder
	slots := proseSlots{args: args}
	sentence := func(text string) {
		again := slots
		markdown.WriteString(slots.fill(text, asMarkdown))
		plain.WriteString(again.fill(strings.ReplaceAll(text, `\$`, "$"), Text))
	}
	at := 0
	for _, span := range formulaSpan.FindAllStringIndex(format, -1) {
		whole := format[span[0]:span[1]]
		if whole[0] != '$' {
			continue
		}
		sentence(format[at:span[0]])
		fence := whole[:len(whole)-len(strings.TrimLeft(whole, "$"))]
		tex := slots.fill(strings.TrimSuffix(whole[len(fence):], fence), asTeX)
		markdown.WriteString(fence + tex + fence)
		plain.WriteString(Formula(tex).String())
		at = span[1]
	}
	sentence(format[at:])
	return Prose{Markdown: markdown.String(), Plain: plain.String()}
}

// proseSlots hands out the arguments of one format.
type proseSlots struct {
	args []any
	next int
}

func (s *proseSlots) fill(text string, write func(any) string) string {
	if len(s.args) == 0 {
		return text
	}
	return verbs.ReplaceAllStringFunc(text, func(slot string) string {
		parts := verbs.FindStringSubmatch(slot)
		place, verb := parts[1], parts[2]
		if verb == "" {
			return strings.TrimPrefix(slot, "%")
		}
		if place != "" {
			s.next = int(place[0] - '1')
		}
		s.next++
		if s.next > len(s.args) {
			return "%!(MISSING)"
		}
		if verb == "v" || verb == "s" {
			return write(s.args[s.next-1])
		}
		return write(fmt.Sprintf("%"+verb, s.args[s.next-1]))
	})
}

func asTeX(arg any) string { return string(Math("%v", arg)) }

func asMarkdown(arg any) string {
	switch v := arg.(type) {
	case Prose:
		return v.Markdown
	case Formula:
		return "$" + string(v) + "$"
	}
	return EscapeMarkdown(Text(arg))
}
