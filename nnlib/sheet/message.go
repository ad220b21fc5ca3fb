package sheet

import (
	"fmt"
	"os"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
)

// Message is a whole sentence, legend or table head in English, with a slot for each argument:
// %d for an int as it is, %v for a quantity, %s for a text, and {one|many} for a plural.
// It is always written as a constant, so that the type checker can list all that there is to translate.
type Message = lang.Message

// Say words a message in the language of NNLAB_LANG, with the symbols of NNLAB_SYMBOLS.
// With no arguments, the message has no slots.
// Call it when the text is wanted, and not in a package's variables. No logic may depend on its result.
func Say(m Message, args ...any) string {
	return say(m, args, Text)
}

// SayProse is Say for a message whose arguments may be formulas or Prose.
func SayProse(m Message, args ...any) Prose {
	args = slices.Clone(args)
	for i, arg := range args {
		if f, isFormula := arg.(Formula); isFormula {
			args[i] = f.renamed()
		}
	}
	return Prose{Markdown: say(m, args, asMarkdown), Plain: say(m, args, Text)}
}

func say(m Message, args []any, write func(any) string) string {
	written := slices.Clone(args)
	for i, arg := range args {
		if _, isInt := arg.(int); !isInt {
			written[i] = write(arg)
		}
	}
	return reader().Say(m, written...)
}

// List joins items as the reader's language does: "1, 2, 3".
func List(items []string) string { return reader().Language.List(items) }

// Sentences joins those that are not empty into a paragraph.
func Sentences(parts ...string) string { return reader().Language.Sentences(parts...) }

// Symbols writes a text that has no words, such as "w·x = θ", in the reader's symbols.
func Symbols(text string) string { return reader().Symbols.InText(text) }

// A wrong setting stops the program before it has done any work, as a wrong GOMEMLIMIT does.
func init() { reader() }

func reader() lang.Reader {
	r, err := lang.FromEnvironment()
	if err != nil {
		fmt.Fprintln(os.Stderr, "nnlib:", err)
		os.Exit(2)
	}
	return r
}
