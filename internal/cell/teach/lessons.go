package teach

import "github.com/nnlab-go/nnlab/internal/base/lang"

// A lesson fits a mistake if its patterns match Go's message and the student's line, and if it holds.
// An empty pattern matches anything. The cause and the advice may use the patterns' named groups.
// Without a cause, Go's message stands as it is.
type lesson struct {
	message, line string
	holds         func(t Teacher, words map[string]string) bool // may add words
	cause, advice lang.Message
}

var syntaxLessons = []lesson{{
	message: `(?i)illegal`,
	line:    `^[^"]*#`,
	cause:   "Go has no # comments.",
	advice:  "Begin a comment with //.",
}, {
	message: `ILLEGAL|illegal character|curly quotation mark`,
	line:    `[^[:ascii:]]`,
	cause:   "This is a full-width or a curly sign, or a special space, and Go knows only the plain ones.",
	advice:  `Switch the keyboard to English, and type it again: ( ) { } , . : "`,
}, {
	line:   `^(import \w+(\.\w+)*( as \w+)?|from \S+ import .*)$`,
	cause:  "This is a Python import, and these cells are Go.",
	advice: "Delete the line: nnlib, fig, nb, data, mat and math need no import.",
}, {
	line:   `^def (?P<name>\w+)`,
	cause:  "Go has no def.",
	advice: "Write it above %%, with types and braces: func $name(x float64) float64 { return 2 * x }",
}, {
	line:   `^for (?P<i>\w+) in range\((?P<n>[^,]*)\)`,
	cause:  "Go's for has no in.",
	advice: "Write: for $i := range $n { … }",
}, {
	line:   `^for (?P<item>.+?) in (?P<list>[^:{]*[^:{ ])`,
	cause:  "Go's for has no in.",
	advice: "Write: for _, $item := range $list { … }\nPut a name in place of _ to get the index too.",
}, {
	line:   `^while (?P<condition>[^:{]*[^:{ ])`,
	cause:  "Go has no while: for does that job too.",
	advice: "Write: for $condition { … }",
}, {
	line:   `^(} )?(elif|elseif)\b`,
	cause:  "Go has no elif.",
	advice: "Write } else if … { on one line.",
}, {
	line:   `^(?P<head>(if|for|else|func)\b[^{]*):$`,
	cause:  "A block stands in braces, and not after a colon.",
	advice: "Write: $head { … }",
}, {
	line:   `^else\b`,
	cause:  "else must stand on the line of the } before it.",
	advice: "Write } else { on one line.",
}, {
	line:   `\bf"`,
	cause:  "Go has no f-strings.",
	advice: `Write: nb.Printf("the rate is %v", rate)`,
}, {
	message: `rune literal`,
	cause:   "Single quotes hold one character in Go.",
	advice:  `Put text in double quotes: "like this".`,
}, {
	message: `string literal not terminated`,
	cause:   "This text has no closing quote.",
	advice:  `End it with " on the same line.`,
}, {
	message: `^expected declaration`,
	line:    `^[^}]`,
	cause:   "This line does something, so it must stand under a line that holds only %%.",
	advice:  "Write %% on a line of its own above it. Above %% stand only var, const, type and func.",
}, {
	line:   `^(func \w+\(|import\b).*`,
	holds:  underMain,
	cause:  "A func or an import cannot stand under %%.",
	advice: "Move it above the %% line.",
}, {
	line:   `^[^"]*\b(and|or|not) `,
	cause:  "Go has signs for and, or and not.",
	advice: "Write && for and, || for or, and ! for not.",
}, {
	line:   `^func \w+\([^)]*\)[^{]*$|^(if|for|switch) [^{]*$`,
	cause:  "The { of a block must stand on the same line as its head.",
	advice: "End this line with {, and close the block with }.",
}, {
	line:   `(?P<recipe>nnlib\.\w+)[({](?P<field>[A-Z]\w*) *(=[^=]|:.*\)$)`,
	cause:  "A recipe's settings stand in braces, each with a colon.",
	advice: "Write: $recipe{$field: …}",
}, {
	line:   `[(,] *(?P<name>\w+) *=[^=]`,
	cause:  "Go has no named arguments.",
	advice: "Leave out $name=, and give the values in their order. In a recipe's braces, write Name: value.",
}, {
	line:   `[=(] *\[[^\]]+\] *([^\w\[* ]|$)|= *\[\]$`,
	cause:  "A list names the type of its items, and holds them in braces.",
	advice: "Write: []float64{1, 2, 3}, or [][]float64{{1, 2}, {3, 4}} for rows.",
}, {
	line:   `^\.`,
	cause:  "A line cannot begin with a dot.",
	advice: "Move the dot to the end of the line before.",
}, {
	message: `missing ',' before newline`,
	cause:   "A list that goes on to the next line needs a comma at the end of each line, the last one too.",
	advice:  "Write a comma at the end of this line.",
}, {
	message: `(?P<message>.*)`,
	cause:   "Go cannot read this line: $message.",
}}

var buildLessons = []lesson{{
	message: `^(?P<name>\w+)\.(?P<member>[A-Z]\w*) undefined \(type|^initialization cycle.*? (?P<self>\w+) refers to itself`,
	holds:   hidesPackage,
	cause:   "$cause",
	advice:  "Give yours another name, such as my$Name.",
}, {
	message: `^undefined: (?P<name>\w+)$`,
	holds:   isPython,
	cause:   "$name is Python, and these cells are Go.",
	advice:  "$instead",
}, {
	message: `^undefined: (?P<name>[\pL\d_]+)$`,
	line:    `^(?P<left>[\pL\d_, ]+?) *= *(?P<value>[^=].*)`,
	holds:   isAssigned,
	cause:   "$name is new, and = only changes a variable that exists.",
	advice:  "Make it with := instead: $left := $value",
}, {
	message: `^undefined: (?P<name>[\pL\d_]+)$`,
	holds:   findName,
	cause:   "$cause",
	advice:  "$advice",
}, {
	message: `^undefined: (?P<package>\w+)\.(?P<name>\w+) \(but have (?P<right>\w+)\)`,
	cause:   "$package has no $name. Capital letters count.",
	advice:  "Write: $package.$right",
}, {
	message: `^undefined: \w+\.\w+|^name \w+ not exported by package`,
	cause:   "The package has nothing of this name.",
	advice:  "Its names begin with a capital letter. Press Tab after the dot to see them.",
}, {
	message: `\.append undefined`,
	line:    `(?P<list>[\w.]+)\.append\((?P<item>.*)\)`,
	cause:   "append is a function in Go, and it returns the longer list.",
	advice:  "Write: $list = append($list, $item)",
}, {
	message: `(field or method|unknown field) (?P<name>\w+).*but does have (\w+ )?(?P<right>[A-Z]\w*)`,
	cause:   "There is no $name here. Capital letters count.",
	advice:  "Write: $right",
}, {
	message: `^unknown field (?P<name>\w+) in struct literal of type (?P<type>[^\s,]+)`,
	cause:   "$type has no setting called $name.",
	advice:  "Press Tab inside its braces to see the settings.",
}, {
	message: `^(?P<value>.+)\.(?P<name>\w+) undefined \(type (?P<type>.+) has no field or method`,
	cause:   "$value is a $type, which has no $name.",
	advice:  "Press Tab after the dot to see what it has.",
}, {
	message: `^cannot use (?P<value>.+) \((untyped|variable of type|value of type) (float|int).* as nnlib\.Schedule value`,
	cause:   "This setting may change as training goes on, so it takes a schedule and not a number.",
	advice:  "For one that stays the same, write: nnlib.Const($value)",
}, {
	message: `^declared and not used: (?P<name>.+)`,
	cause:   "Nothing uses $name, and Go refuses a variable that nothing uses.",
	advice:  "Show it with nb.Show($name), or delete it. To keep it for later cells, write it above %%: var $name = …",
}, {
	message: `^no new variables on left side`,
	line:    `^(?P<left>.*?) *:= *(?P<value>.*)`,
	cause:   ":= makes a new variable, and $left exists already.",
	advice:  "Change it with = instead: $left = $value",
}, {
	message: `^assignment mismatch: 1 variable but (?P<call>.+) returns 2 values`,
	cause:   "$call returns two things: its result, and an error.",
	advice:  "Wrap the call, which leaves the result: nb.Must($call(…))",
}, {
	message: `^multiple-value .* error\)\) in single-value context`,
	cause:   "This call returns two things: its result, and an error.",
	advice:  "Wrap it in nb.Must(…), which leaves the result.",
}, {
	message: `(?s)^not enough arguments in call to (?P<call>\S+).*want \((context.Context|"context".Context)`,
	cause:   "$call takes a context first, through which the stop button reaches it.",
	advice:  "Write: $call(nb.Context(), …)",
}, {
	message: `(?s)^(not enough arguments|too many arguments) in call to nb.Must|^in call to nb.Must`,
	cause:   "nb.Must is for a call that returns a result and an error, and this one does not.",
	advice:  "Leave nb.Must out. For an error alone there is nb.Check, and for two results nb.Must2.",
}, {
	message: `^(?P<value>.+) \((.*)\) is not used$`,
	cause:   "A cell does not show its last value by itself.",
	advice:  "Write: nb.Show($value)",
}, {
	message: `cannot indirect|operator \^ not defined|mismatched types|truncated`,
	line:    `[\w)\]] *(\*\*|\^) *[\w(]`,
	cause:   "Go has no sign for a power.",
	advice:  "Write x*x for a square, or math.Pow(x, y).",
}, {
	message: `mismatched types (int and float64|float64 and int)|of type int\) as float64 value`,
	cause:   "Go does not turn an int into a float64 by itself.",
	advice:  "Wrap the int: float64(n)",
}, {
	message: `untyped float constant\) (truncated to int|as int value)|of type float64\) as int value`,
	cause:   "An int, which is a whole number, meets a float64 here.",
	advice:  "A variable that starts as 0 is an int: start it as 0.0. Or convert, with float64(n) or int(x).",
}, {
	message: `mismatched types (untyped )?string and`,
	cause:   "+ does not join text and a number.",
	advice:  `Write: fmt.Sprintf("rate %v", rate)`,
}, {
	message: `operator . not defined on .* \[\]float64|mismatched types \[\]float64`,
	cause:   "Arithmetic does not work on a whole list at once.",
	advice:  "Write a loop, or use floats.Add, floats.Scale or floats.Dot.",
}, {
	message: `^cannot index (?P<matrix>.+) \(.*mat\.Dense\)|more than one index`,
	cause:   "A matrix is not indexed with square brackets.",
	advice:  "Write m.At(i, j) for a number, or m.RawRowView(i) for a row. For a list of rows, write rows[i][j].",
}, {
	message: `index -1 .*must not be negative`,
	cause:   "An index cannot be negative.",
	advice:  "For the last item, write: x[len(x)-1]",
}, {
	message: `^non-boolean condition`,
	cause:   "A condition must be true or false. A number or a list is neither.",
	advice:  "Compare it: n != 0, or len(x) > 0.",
}, {
	message: `^missing return`,
	cause:   "The function can reach its end without returning its result.",
	advice:  "Write a return before this }.",
}, {
	message: `^no required module provides package (?P<path>[^\s;]+)`,
	cause:   "The course does not have the package $path.",
	advice:  "Check its spelling, or fetch it in a cell: !go get $path",
}}

var runLessons = []lesson{{
	message: `index out of range \[(?P<index>-?\d+)\] with length (?P<length>\d+)`,
	cause:   "Index $index is outside a list of length $length.",
	advice:  "Go counts from 0, so the last item is x[len(x)-1].",
}, {
	message: `mat: (row|column) index out of range`,
	cause:   "The matrix has no such row or column.",
	advice:  "Go counts from 0. The matrix's Dims() gives its size.",
}, {
	message: `assignment to entry in nil map`,
	cause:   "This map was declared, and never made.",
	advice:  "Make it first, as in: counts := map[string]int{}",
}, {
	message: `nil pointer dereference`,
	cause:   "Something that this line uses is nil: it has no value.",
	advice:  "If it came from a call that also returns an error, wrap that call in nb.Must(…) to see why.",
}, {
	message: `integer divide by zero`,
	cause:   "This line divides a whole number by zero.",
	advice:  "Test the divisor first.",
}, {
	message: `^stack overflow`,
	cause:   "A function calls itself without end.",
	advice:  "Give it a case in which it returns without calling itself.",
}, {
	message: `^signal: killed|out of memory`,
	cause:   "The cell was killed, most likely because it ran out of memory.",
	advice:  "Try less data, or a smaller network.",
}, {
	message: `^(exit status|signal:)`,
	cause:   "The cell's program ended with a failure.",
}}
