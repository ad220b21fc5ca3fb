package gocell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Command is a magic or a shell line.
type Command struct {
	Line int    // from 1
	Text string // as written, with the lines that a backslash joins to it
}

// Magics are GoNB's commands for one line. Any other line that starts with % is a syntax error.
var Magics = strings.Fields(`%% %args %autoget %capture %cd %env %exec %goflags %goworkfix %help %list %ls %main
	%noautoget %remove %reset %rm %test %track %untrack %version %wasm %widgets %widgets_hb %with_inputs %with_password`)

// mainMagics each give a cell its main, so it can have only one of them.
var mainMagics = []string{"%%", "%main", "%exec"}

// GoNB also takes a command behind this prefix, which keeps the cell valid Go for an editor.
const commentPrefix = "//gonb:"

var (
	cellMagic   = regexp.MustCompile(`^(//gonb:)?%%((writefile|bash|sh|gx)(\s|$)|script +\S)`)
	packageLine = regexp.MustCompile(`^package\s+\w+\s*$`)
)

// Joined returns the command as one line.
func (c Command) Joined() string {
	text := strings.TrimPrefix(strings.TrimSpace(c.Text), commentPrefix)
	return strings.TrimSuffix(strings.ReplaceAll(text, "\\\n", " "), `\`)
}

// Fields returns the command's words, such as "%rm" and "x".
func (c Command) Fields() []string { return strings.Fields(c.Joined()) }

var (
	word       = regexp.MustCompile(`("(\\.|[^"\\])*"?|[^\s"])+`)
	quotedPart = regexp.MustCompile(`"(\\.|[^"\\])*"?`)
)

// Words is like Fields, but reads quotes as GoNB does: `%env A "b c"` has three words.
func (c Command) Words() []string {
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, `\"`, `"`, `\`, "", `"`, "")
	words := word.FindAllString(c.Joined(), -1)
	for i := range words {
		words[i] = quotedPart.ReplaceAllStringFunc(words[i], unescape.Replace)
	}
	return words
}

// Setting returns the variable that the command sets, if it is `%env NAME value` or `%env NAME=value`.
func (c Command) Setting() (name, value string, ok bool) {
	switch words := c.Words(); {
	case words[0] == "%env" && len(words) == 2:
		return strings.Cut(words[1], "=")
	case words[0] == "%env" && len(words) == 3:
		return words[1], words[2], true
	}
	return "", "", false
}

// Name returns the command's first word.
func (c Command) Name() string { return c.Fields()[0] }

// Command returns the cell's first command that has one of the names.
func (c *Cell) Command(names ...string) (Command, bool) {
	for _, command := range c.Commands {
		if slices.Contains(names, command.Name()) {
			return command, true
		}
	}
	return Command{}, false
}

// takeCommands moves the commands out of the lines. A command is no Go, and may hold
// a quote that is never closed, so the lines after each one are scanned anew.
func (c *Cell) takeCommands() {
	for from := 0; from < len(c.lines); {
		command, found := c.nextCommand(from)
		if !found {
			return
		}
		c.Commands = append(c.Commands, command)
		from = command.Line + strings.Count(command.Text, "\n")
		clear(c.lines[command.Line-1 : from])
	}
}

// nextCommand returns the first command from the line with that index on. It drops a package clause on its way.
func (c *Cell) nextCommand(from int) (Command, bool) {
	previous := token.SEMICOLON
	for t := range Tokens(strings.Join(c.lines[from:], "\n")) {
		at := from + t.Line - 1
		line := c.lines[at]
		startsLine := t.Column <= len(line) && strings.TrimSpace(line[:t.Column-1]) == ""
		switch {
		case !startsLine:
		case t.Kind == token.PACKAGE && packageLine.MatchString(line):
			c.lines[at] = ""
		case t.Kind == token.REM, t.Kind == token.COMMENT && strings.HasPrefix(line, commentPrefix),
			// Within a statement, a ! is Go's own.
			t.Kind == token.NOT && t.Column == 1 && previous == token.SEMICOLON:
			if command := c.commandAt(at); c.accepts(command) {
				return command, true
			}
		}
		if t.Kind != token.COMMENT {
			previous = t.Kind
		}
	}
	return Command{}, false
}

func (c *Cell) commandAt(at int) Command {
	last := at
	for last+1 < len(c.lines) && strings.HasSuffix(c.lines[last], `\`) {
		last++
	}
	return Command{Line: at + 1, Text: strings.Join(c.lines[at:last+1], "\n")}
}

// accepts reports whether command is one. What it turns down stays in the code, where the parser finds fault with it.
func (c *Cell) accepts(command Command) bool {
	text := strings.TrimSpace(command.Joined())
	if shell, isShell := strings.CutPrefix(text, "!"); isShell || text == "" {
		return shell != ""
	}
	name := command.Name()
	if !slices.Contains(mainMagics, name) {
		return slices.Contains(Magics, name)
	}
	_, hasMain := c.Command(mainMagics...)
	return !hasMain && !isStatement(strings.TrimPrefix(text, name))
}

// isStatement reports whether what follows %% is code, which would be taken for the program's arguments and never run.
func isStatement(text string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {"+text+"\n}", parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if n.Lparen == n.Fun.End() { // and not a heading such as "Train (again)"
				return true
			}
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				return true
			}
		}
	}
	return false
}
