package sheet

import "github.com/nnlab-go/nnlab/internal/lang"

// Message is a whole sentence, legend or table head in English, with a slot for each argument:
// %d for an int as it is, %v for a quantity, %s for a text, and {one|many} for a plural.
// It is always written as a constant, so that the type checker can list all that there is to translate.
type Message = lang.Message

// Say words a message for the reader. With no arguments, the message has no slots.
// Call it when the text is wanted, and not in a package's variables. No logic may depend on its result.
func Say(m Message, args ...any) string {
	written := make([]any, len(args))
	for i, arg := range args {
		written[i] = arg
		if _, isInt := arg.(int); !isInt {
			written[i] = Text(arg)
		}
	}
	return lang.English.Say(m, written...)
}
