package rehearsal

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A name is what may stand for files in a notebook's code, text or metadata.
type name struct {
	text string // a slashed path from the notebook's folder, or a pattern for [path.Match]
	kind nameKind
	// isTarget says that the name is handed to a call such as WriteFile or Save.
	isTarget bool
}

type nameKind int

const (
	wholePath nameKind = iota // of a file or a subfolder
	pattern                   // such as y*.csv, of files
	vague                     // a pattern such as *.csv, which says too little to hand a file out by
)

// matches reports whether n stands for the file with the given slashed path.
func (n name) matches(file string) bool {
	if n.kind == wholePath {
		isAbove := path.Base(n.text) == "." || path.Base(n.text) == ".." || n.text == "/"
		return file == n.text || !isAbove && strings.HasPrefix(file, n.text+"/")
	}
	matched, _ := path.Match(n.text, file)
	return matched
}

type names []name

// match reports whether any name that is not vague stands for the file.
func (all names) match(file string) bool {
	return slices.ContainsFunc(all, func(n name) bool { return n.kind != vague && n.matches(file) })
}

func (all names) targets() names {
	return slices.DeleteFunc(slices.Clone(all), func(n name) bool { return !n.isTarget })
}

// spelt returns the paths that come of putting one of the strings into a vague pattern, as "iris" into *.csv.
func (all names) spelt() (paths []string) {
	for _, gap := range all {
		if gap.kind != vague || path.Ext(gap.text) == "" {
			continue
		}
		for _, n := range all {
			if n.kind == wholePath {
				paths = append(paths, strings.Replace(gap.text, "*", n.text, 1))
			}
		}
	}
	return paths
}

func exactName(text string) name { return name{text: path.Clean(text)} }

// listedNames returns the names in a notebook's metadata. One with a star in it may be a path too.
func listedNames(list []string) (all names) {
	for _, text := range list {
		all = append(all, exactName(text), name{text: path.Clean(text), kind: pattern})
	}
	return all
}

// unknown stands for a part of a string that only a run could tell. No path has it.
const unknown = "\x00"

var (
	unknowns  = regexp.MustCompile(unknown + "+")
	extension = regexp.MustCompile(`\.\pL\w*$`)
	telling   = regexp.MustCompile(`[\pL\pN]`)
	escapes   = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
)

// builtName returns the name of a string that may have unknown parts. Most such strings are
// sentences, so it counts only if it has a folder, or an extension and more, to go by.
func builtName(text string) name {
	if !strings.Contains(text, unknown) {
		return exactName(text)
	}
	text = path.Clean(text)
	n := name{text: unknowns.ReplaceAllString(escapes.Replace(text), "*"), kind: vague}
	folder, file := path.Split(text)
	stem := extension.ReplaceAllString(file, "")
	if telling.MatchString(folder) || stem != file && telling.MatchString(stem) {
		n.kind = pattern
	}
	return n
}

// A nameReader finds the names in the code of one notebook.
type nameReader struct {
	isGo   bool
	values map[string]ast.Expr // of the top-level names that never change
}

// newNameReader returns a reader for a notebook whose code cells have these sources.
func newNameReader(isGo bool, sources []string) nameReader {
	r := nameReader{isGo: isGo, values: map[string]ast.Expr{}}
	for _, source := range sources {
		if !isGo {
			break
		}
		for _, d := range gocell.Parse(source).Decls {
			if spec, isValue := d.Node.(*ast.ValueSpec); isValue {
				at := slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == d.Name })
				define(r.values, d.Name, spec.Values, at, len(spec.Names))
			}
		}
	}
	return r
}

// define notes that a name is given the value at an index, of as many as there are names.
// A name that is given two values has none that is known.
func define(values map[string]ast.Expr, name string, given []ast.Expr, at, count int) {
	if _, again := values[name]; again || len(given) != count {
		values[name] = nil
		return
	}
	values[name] = given[at]
}

// readers returns one for the code that e keeps, and one for the uncut notebook.
func readers(e *edition.Edition) (kept, whole nameReader) {
	var keptCode, wholeCode []string
	for i, c := range e.Cells {
		if c.Type == notebook.Code {
			keptCode = append(keptCode, c.Source)
			wholeCode = append(wholeCode, e.WholeSource(i))
		}
	}
	isGo := edition.IsGo(e.Of)
	return newNameReader(isGo, keptCode), newNameReader(isGo, wholeCode)
}

// read returns the names in pieces of code.
func (r nameReader) read(sources ...string) (all names) {
	for _, source := range sources {
		if !r.isGo {
			all = append(all, quotedNames(source)...)
			continue
		}
		code := gocell.Parse(source)
		for _, command := range code.Commands {
			all = append(all, shellNames(command.Text)...)
		}
		if code.IsGo {
			all = append(all, r.goNames(code.File)...)
		} else if code.Commands[0].Name() != "%%writefile" {
			all = append(all, shellNames(code.Code())...)
		}
	}
	return all
}

var (
	quoted    = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'`)
	shellWord = regexp.MustCompile(`(>\s*|%%writefile\s+)?(?:"([^"]*)"|'([^']*)'|([^\s"'<>|;&(),=]+))`)
)

func quotedNames(source string) (all names) {
	for _, match := range quoted.FindAllStringSubmatch(source, -1) {
		all = append(all, exactName(match[1]+match[2]))
	}
	return all
}

func shellNames(script string) (all names) {
	for _, match := range shellWord.FindAllStringSubmatch(script, -1) {
		n := builtName(match[2] + match[3] + strings.ReplaceAll(match[4], "*", unknown))
		n.isTarget = match[1] != ""
		all = append(all, n)
	}
	return all
}

var (
	writer     = regexp.MustCompile(`^(?i:write|save|create)|^OpenFile$`)
	usersOwn   = regexp.MustCompile(`^(User\w+|Temp)Dir$`)
	formatVerb = regexp.MustCompile(`%[-+# \d.*\[\]]*[a-zA-Z]`)
)

func (r nameReader) goNames(file *ast.File) (all names) {
	values := r.withLocals(file)
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.CallExpr:
			all = append(all, callNames(n, values)...)
		}
		expr, isExpr := n.(ast.Expr)
		if !isExpr {
			return true
		}
		text, parts := spell(expr, values, 0)
		if strings.Trim(text, unknown) == "" {
			return true
		}
		all = append(all, builtName(text))
		for _, part := range parts {
			ast.Inspect(part, visit)
		}
		return false
	}
	ast.Inspect(file, visit)
	return all
}

// callNames returns the names that a call gives beyond its strings.
func callNames(call *ast.CallExpr, values map[string]ast.Expr) names {
	switch called := calledName(call); {
	case usersOwn.MatchString(called):
		return names{exactName("~")}
	case len(call.Args) == 0:
	case called == "Glob":
		text, _ := spell(call.Args[len(call.Args)-1], values, 0)
		if !strings.Contains(text, unknown) {
			return names{{text: path.Clean(text), kind: pattern}}
		}
		return names{builtName(strings.ReplaceAll(text, "*", unknown))}
	case writer.MatchString(called):
		text, _ := spell(call.Args[0], values, 0)
		target := builtName(text)
		target.isTarget = true
		return names{target}
	}
	return nil
}

func calledName(call *ast.CallExpr) string {
	switch f := call.Fun.(type) {
	case *ast.Ident:
		return f.Name
	case *ast.SelectorExpr:
		return f.Sel.Name
	}
	return ""
}

// withLocals returns the notebook's values, with those of the names that file's functions define or change.
func (r nameReader) withLocals(file *ast.File) map[string]ast.Expr {
	values := map[string]ast.Expr{}
	defineAll := func(ids []ast.Expr, given []ast.Expr) {
		for at, expr := range ids {
			if id, ok := expr.(*ast.Ident); ok {
				define(values, id.Name, given, at, len(ids))
			}
		}
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				defineAll(n.Lhs, n.Rhs)
			} else {
				defineAll(n.Lhs, nil)
			}
		case *ast.RangeStmt:
			defineAll([]ast.Expr{n.Key, n.Value}, nil)
		case *ast.Field:
			for _, id := range n.Names {
				values[id.Name] = nil
			}
		case *ast.ValueSpec:
			for at, id := range n.Names {
				define(values, id.Name, n.Values, at, len(n.Names))
			}
		}
	}
	for id, value := range r.values {
		if _, isLocal := values[id]; !isLocal {
			values[id] = value
		}
	}
	return values
}

// spell returns a string expression's text, with unknown for each of the parts that it also returns.
// It follows names to their values, to a depth that ends a cycle.
func spell(expr ast.Expr, values map[string]ast.Expr, depth int) (text string, parts []ast.Expr) {
	join := func(pieces []ast.Expr, separator string) (string, []ast.Expr) {
		texts := make([]string, len(pieces))
		for i, piece := range pieces {
			var more []ast.Expr
			texts[i], more = spell(piece, values, depth)
			parts = append(parts, more...)
		}
		return strings.Join(texts, separator), parts
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if literal, err := strconv.Unquote(e.Value); err == nil && e.Kind == token.STRING {
			return literal, nil
		}
	case *ast.Ident:
		if value := values[e.Name]; value != nil && depth < 8 {
			text, _ = spell(value, values, depth+1)
			return text, nil
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return join([]ast.Expr{e.X, e.Y}, "")
		}
	case *ast.CallExpr:
		switch function := types.ExprString(e.Fun); {
		case function == "filepath.Join" || function == "path.Join":
			return join(e.Args, "/")
		case function == "fmt.Sprintf" && len(e.Args) > 0:
			text, parts = spell(e.Args[0], values, depth)
			return formatVerb.ReplaceAllString(text, unknown), append(parts, e.Args[1:]...)
		}
	}
	return unknown, []ast.Expr{expr}
}
