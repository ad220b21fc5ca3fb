package edition

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// notWritten ends a cell without an error, so that Run All gets past an exercise that is still open.
func notWritten(l lang.Language) string {
	return fmt.Sprintf("// %s\nfunc notWritten(name string) any {\n\tfmt.Println(name, %q)\n\tos.Exit(0)\n\treturn nil\n}",
		l.Say("notWritten stops a cell that calls a function you have yet to write."), l.Say("is not written yet."))
}

func placeholder(function string, l lang.Language) string {
	return "// " + l.Say("Your code here, in place of the next line.") + "\n\tpanic(notWritten(" + strconv.Quote(function) + "))"
}

// A stub declares a name that the edition has lost, and gives nothing away.
type stub struct {
	*gocell.Decl
	code   string   // "" if the name's type does not show in its declaration
	uses   []string // the names that code mentions
	needed bool
}

// addStubs gives each cell that lost declarations a stub for those that the edition's code mentions.
func (e *Edition) addStubs() {
	if !e.LeavesOutCode() {
		return
	}
	stubs := make([][]*stub, len(e.Cells))
	kept, lost := map[string]bool{}, map[string]*stub{}
	var need func(names []string)
	need = func(names []string) {
		for name, s := range lost {
			// A type brings its methods, which may be called through an interface.
			owner, _, _ := strings.Cut(name, ".")
			if !s.needed && !kept[name] && slices.Contains(names, owner) {
				s.needed = true
				need(s.uses)
			}
		}
	}
	var mentioned []string
	for i, c := range e.Cells {
		if c.Type != notebook.Code {
			continue
		}
		code, whole := gocell.Parse(c.Source), gocell.Parse(e.Of.Cells[i].Source)
		for _, d := range code.Decls {
			kept[d.Name] = true
		}
		for _, d := range whole.Decls {
			if !kept[d.Name] && d.Name != "_" && (lost[d.Name] == nil || !lost[d.Name].needed) {
				lost[d.Name] = newStub(whole, d, e.Words)
				stubs[i] = append(stubs[i], lost[d.Name])
			}
		}
		// Earlier cells count too: a variable that one declares may lead to a method that came after it.
		if mentioned = append(mentioned, code.Uses...); !c.Withheld {
			need(code.Uses)
			need(slices.DeleteFunc(slices.Clone(mentioned), func(name string) bool { return !kept[name] }))
		}
	}
	for i := range e.Cells {
		if e.Cells[i].Type == notebook.Code {
			e.Cells[i].declare(stubs[i])
		}
	}
}

// declare puts the needed stubs into the cell.
func (c *Cell) declare(stubs []*stub) {
	var blocks []string
	for _, s := range stubs {
		switch {
		case !s.needed:
		case !c.Open && s.Kind != token.IMPORT:
			c.Unstubbed = fmt.Errorf("it is for the lecturer, but other cells use its %s: declare that in a cell that students get", s.Name)
		case s.code == "":
			c.Unstubbed = fmt.Errorf("other cells use %s, so the student's notebook must declare it without its value: "+
				"give it a type, as in var %[1]s float64 = …", s.Name)
		default:
			blocks = append(blocks, s.code)
		}
	}
	source := c.Source
	if c.Open {
		source = stopAtPrompts(source, c.words)
	}
	if strings.Contains(strings.Join(blocks, "")+source, "panic(notWritten(") && c.Open {
		// It goes last, but above any %%.
		if code := gocell.Parse(source); source != "" && code.Main == nil {
			source += "\n\n" + notWritten(c.words)
		} else {
			blocks = append(blocks, notWritten(c.words))
		}
	}
	if source != "" {
		blocks = append(blocks, source)
	}
	c.Source = strings.Join(blocks, "\n\n")
}

// stopAtPrompts makes a function with a part left out compile, and say that it is not written.
func stopAtPrompts(source string, l lang.Language) string {
	code := gocell.Parse(source)
	for _, d := range code.Decls {
		if text := code.Text(d.Node); d.Kind == token.FUNC {
			source = strings.Replace(source, text, strings.ReplaceAll(text, goPrompt(l), placeholder(d.Name, l)), 1)
		}
	}
	return source
}

func newStub(cell *gocell.Cell, d *gocell.Decl, l lang.Language) *stub {
	s := &stub{Decl: d}
	ask := " // " + l.Say("Give it your value.")
	switch node := d.Node.(type) {
	case *ast.ImportSpec:
		s.code = "import " + text(&ast.ImportSpec{Name: node.Name, Path: node.Path})
	case *ast.TypeSpec:
		s.code, s.uses = "type "+text(node), d.Uses
	case *ast.FuncDecl:
		signature := &ast.FuncDecl{Recv: node.Recv, Name: node.Name, Type: node.Type}
		s.code, s.uses = text(signature)+" {\n\t"+placeholder(d.Name, l)+"\n}", cell.UsesOf(signature)
	case *ast.ValueSpec:
		typ := node.Type
		if at := slices.IndexFunc(node.Names, func(name *ast.Ident) bool { return name.Name == d.Name }); typ == nil && len(node.Values) == len(node.Names) {
			typ = evidentType(node.Values[at])
		}
		if typ != nil {
			s.uses = cell.UsesOf(typ)
		}
		if d.Kind == token.CONST {
			s.code = "const " + d.Name + constant(node, typ) + ask
		} else if typ != nil {
			s.code = "var " + d.Name + " " + text(typ) + ask
		}
	}
	return s
}

// constant returns the end of a constant's declaration. It stays a constant, as it may be the length
// of an array, and is 1, as it may be a divisor.
func constant(spec *ast.ValueSpec, typ ast.Expr) string {
	name, _ := typ.(*ast.Ident)
	value := "1"
	if name != nil {
		value = cmp.Or(map[string]string{"string": `""`, "bool": "false", "float64": "1.0"}[name.Name], value)
	}
	if spec.Type != nil {
		return " " + text(spec.Type) + " = " + value
	}
	return " = " + value
}

var literalTypes = map[token.Token]string{
	token.INT: "int", token.FLOAT: "float64", token.IMAG: "complex128", token.CHAR: "rune", token.STRING: "string",
}

// evidentType returns the type that a value shows by its spelling, or nil.
func evidentType(value ast.Expr) ast.Expr {
	switch value := value.(type) {
	case *ast.BasicLit:
		return ast.NewIdent(literalTypes[value.Kind])
	case *ast.Ident:
		if value.Name == "true" || value.Name == "false" {
			return ast.NewIdent("bool")
		}
	case *ast.CompositeLit:
		if array, ok := value.Type.(*ast.ArrayType); ok {
			if _, counted := array.Len.(*ast.Ellipsis); counted {
				return &ast.ArrayType{Len: &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(len(value.Elts))}, Elt: array.Elt}
			}
		}
		return value.Type
	case *ast.FuncLit:
		return value.Type
	case *ast.UnaryExpr:
		typ := evidentType(value.X)
		if typ != nil && value.Op == token.AND {
			return &ast.StarExpr{X: typ}
		}
		return typ
	}
	return nil
}

// text writes a node without its comments, which may give the answer.
func text(node ast.Node) string {
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.Field:
			n.Doc, n.Comment = nil, nil
		case *ast.TypeSpec:
			n.Doc, n.Comment = nil, nil
		}
	}
	var b strings.Builder
	_ = format.Node(&b, token.NewFileSet(), node) // fails only for a kind of node that is never passed here
	return b.String()
}
