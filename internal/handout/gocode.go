package handout

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// GoNB's own lines: magics and shell commands, which a backslash continues.
var (
	magicLine = regexp.MustCompile(`(?m)^(//gonb:)?[%!](.*\\\r?\n)*.*\n?`)
	mainLine  = regexp.MustCompile(`(?m)^(//gonb:)?(%%|%main)([ \t].*)?\r?$`)
	cellMagic = regexp.MustCompile(`^\s*%%\w.*\n?`) // the rest of the cell is not Go
	blankRun  = regexp.MustCompile(`\n\s*\n`)
)

// printedCode returns a cell's source without what only the kernel needs.
func printedCode(source string) (code string, isGo bool) {
	if magic := cellMagic.FindString(source); magic != "" {
		return strings.TrimPrefix(source, magic), false
	}
	code = magicLine.ReplaceAllString(mainLine.ReplaceAllString(source, ""), "")
	return strings.TrimSpace(blankRun.ReplaceAllString(code, "\n\n")), true
}

// A declaration is something that a cell leaves for later cells.
type declaration struct {
	name     string // Type.Method for a method
	isImport bool
	uses     []string // the top-level names that it mentions
	stub     string   // Go that declares the name and gives nothing away; "" if that takes a type checker
	stubUses []string

	withheld bool
	replaces *declaration // the declaration of the name that the edition does have
	needed   bool         // the edition's cells use it, and have no other
}

// parseCode returns what a cell declares, and the top-level names that it mentions.
func parseCode(source string) (declared []*declaration, uses []string) {
	if cellMagic.MatchString(source) {
		return nil, nil
	}
	if at := mainLine.FindStringIndex(source); at != nil {
		source = source[:at[0]] + "func main() {" + source[at[1]:] + "\n}"
	}
	// GoNB takes imports anywhere, and the parser reads on past them: its errors are no loss.
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+magicLine.ReplaceAllString(source, ""), parser.AllErrors)
	c := code{file}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Name.Name != "main" {
				declared = append(declared, c.function(decl))
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				declared = append(declared, c.spec(spec)...)
			}
		}
	}
	return declared, c.uses(file)
}

// code is a parsed cell.
type code struct{ file *ast.File }

// uses returns the names under node that are not local to a function.
// The parser's own resolution is enough: a type checker would need every import built.
func (c code) uses(node ast.Node) (names []string) {
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.Ident:
			if n.Obj != nil && n.Obj == c.file.Scope.Lookup(n.Name) || slices.Contains(c.file.Unresolved, n) {
				names = append(names, n.Name)
			}
		case *ast.KeyValueExpr: // the parser cannot tell a map's key from a struct's field, so take it for a key
			if key, ok := n.Key.(*ast.Ident); ok && key.Obj == nil && !key.IsExported() {
				names = append(names, key.Name)
			}
		}
	}
	return names
}

func (c code) function(f *ast.FuncDecl) *declaration {
	signature := &ast.FuncDecl{Recv: f.Recv, Name: f.Name, Type: f.Type}
	d := &declaration{name: f.Name.Name, uses: c.uses(f), stubUses: c.uses(signature)}
	if f.Recv != nil {
		if receiver := c.uses(f.Recv); len(receiver) > 0 {
			d.name = receiver[0] + "." + d.name
		}
	}
	d.stub = text(signature) + " {\n\t// Your code here, in place of the next line.\n\tpanic(notWritten(" + strconv.Quote(d.name) + "))\n}"
	return d
}

func (c code) spec(spec ast.Spec) (declared []*declaration) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		name := path.Base(majorVersion.ReplaceAllString(strings.Trim(spec.Path.Value, "\"`"), ""))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		return []*declaration{{name: name, isImport: true, stub: "import " + text(spec)}}
	case *ast.TypeSpec:
		return []*declaration{{name: spec.Name.Name, uses: c.uses(spec), stub: "type " + text(spec), stubUses: c.uses(spec)}}
	case *ast.ValueSpec:
		for i, name := range spec.Names {
			d := &declaration{name: name.Name, uses: c.uses(spec)}
			typ := spec.Type
			if typ == nil && len(spec.Values) == len(spec.Names) {
				typ = evidentType(spec.Values[i])
			}
			if typ != nil {
				d.stub, d.stubUses = "var "+d.name+" "+text(typ)+" // Give it your value.", c.uses(typ)
			}
			declared = append(declared, d)
		}
	}
	return declared
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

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

func text(node ast.Node) string {
	var b strings.Builder
	_ = format.Node(&b, token.NewFileSet(), node) // fails only for a kind of node that is never passed here
	return b.String()
}

// A scope holds the latest declaration of each name, as the kernel does.
type scope map[string]*declaration

func (s scope) declare(declared []*declaration, withheld bool) {
	for _, d := range declared {
		d.withheld, d.replaces = withheld, s[d.name]
		if d.replaces != nil && d.replaces.withheld {
			d.replaces = d.replaces.replaces
		}
		s[d.name] = d
	}
}

// reachesWithheld reports whether code that mentions names can run withheld
// code, and marks the withheld declarations that it cannot compile without.
func (s scope) reachesWithheld(names []string) (reaches bool) {
	seen := map[*declaration]bool{}
	for len(names) > 0 {
		name := names[0]
		names = names[1:]
		for key, d := range s {
			// A type brings its methods, which may be called through an interface.
			if seen[d] || key != name && !strings.HasPrefix(key, name+".") {
				continue
			}
			seen[d] = true
			if !d.withheld {
				names = append(names, d.uses...)
				continue
			}
			reaches = reaches || !d.isImport
			d.needed = d.replaces == nil
			names = append(names, d.stubUses...)
		}
	}
	return reaches
}
