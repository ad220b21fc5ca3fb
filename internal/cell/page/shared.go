package page

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file gives a variable the value that plain Go gives it. With
//
//	var a = rng.IntN(100)
//	var b = rng.IntN(100)
//
// a cell that reaches only b must compute a first, since that changes rng.

// suspects returns the variables that are not among units, but whose initializers reach a variable that is.
// One that shares a variable with a suspect is a suspect too.
func (c *composer) suspects(units []unit) (suspects []unit) {
	reaches := map[unit][]unit{}
	var others []unit
	for _, d := range c.Visible() {
		spec, isValue := d.Node.(*ast.ValueSpec)
		u := unitOf(d)
		if !isValue || d.Kind != token.VAR || len(spec.Values) == 0 || d.Cell.Idle || slices.Contains(units, u) {
			continue
		}
		if c.isComputedBefore(u, units) && reaches[u] == nil {
			reaches[u] = c.reach([]unit{u})
			others = append(others, u)
		}
	}
	shared := slices.Clone(units)
	isShared := func(u unit) bool { return u.kind == token.VAR && slices.Contains(shared, u) }
	isBroken := func(u unit) bool { return u.cell.Broken }
	for {
		at := slices.IndexFunc(others, func(u unit) bool {
			return slices.ContainsFunc(reaches[u], isShared) && !slices.ContainsFunc(reaches[u], isBroken)
		})
		if at < 0 {
			return suspects
		}
		suspects = append(suspects, others[at])
		shared = append(shared, reaches[others[at]]...)
		others = slices.Delete(others, at, at+1)
	}
}

// isComputedBefore reports whether a variable stands above the cell, or above a variable that it takes from below.
func (c *composer) isComputedBefore(variable unit, units []unit) bool {
	isLater := func(u unit) bool { return u.kind == token.VAR && c.compare(variable, u) < 0 }
	return c.index(variable.cell) < c.index(c.Here) || slices.ContainsFunc(units, isLater)
}

// withChangers adds to units each suspect that may change one of their variables.
func (c *composer) withChangers(units, suspects []unit, changes *changes) []unit {
	for {
		at := slices.IndexFunc(suspects, func(suspect unit) bool {
			isReached := func(variable unit) bool { return slices.Contains(units, variable) }
			return !isReached(suspect) && slices.ContainsFunc(changes.by(suspect), isReached)
		})
		if at < 0 {
			return units
		}
		units = c.reach(append(units, suspects[at]))
	}
}

// changes tells which variables a piece of a checked program may change.
type changes struct {
	*Checked
	functions map[types.Object]*ast.FuncDecl
	variables map[types.Object]unit
}

func newChanges(checked *Checked) *changes {
	ch := &changes{checked, map[types.Object]*ast.FuncDecl{}, map[types.Object]unit{}}
	for u, decl := range checked.decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			ch.functions[checked.Info.Defs[decl.Name]] = decl
		case *ast.GenDecl:
			if u.kind == token.VAR {
				for _, name := range decl.Specs[0].(*ast.ValueSpec).Names {
					ch.variables[checked.Info.Defs[name]] = u
				}
			}
		}
	}
	delete(ch.functions, nil)
	delete(ch.variables, nil)
	return ch
}

// by returns the variables that an initializer may change, itself or through the functions that it mentions.
func (ch *changes) by(initializer unit) (changed []unit) {
	seen := map[ast.Node]bool{}
	var walk func(node ast.Node)
	follow := func(f *types.Func) {
		if decl := ch.functions[f.Origin()]; decl != nil && !seen[decl] {
			seen[decl] = true
			walk(decl)
		}
	}
	walk = func(node ast.Node) {
		ch.eachUse(node, func(object types.Object, path []ast.Node) {
			switch object := object.(type) {
			case *types.Func:
				follow(object)
			case *types.TypeName: // its methods may be called through an interface
				if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
					for method := range named.Methods() {
						follow(method)
					}
				}
			case *types.Var:
				if variable, ok := ch.variables[object]; ok && ch.mayChange(path, map[types.Object]bool{}) {
					changed = append(changed, variable)
				}
			}
		})
	}
	if decl := ch.decls[initializer]; decl != nil {
		walk(decl)
	}
	return changed
}

// eachUse calls visit for each name under node, with the nodes from the name outwards.
func (ch *changes) eachUse(node ast.Node, visit func(object types.Object, path []ast.Node)) {
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && ch.Info.Uses[name] != nil {
			path := append(slices.Clone(stack), n)
			slices.Reverse(path)
			visit(ch.Info.Uses[name], path)
		}
		return true
	})
}

// mayChange reports whether the use of a variable at path[0] may change what it holds.
// The library writes to no argument. The parameters in followed are being judged already.
func (ch *changes) mayChange(path []ast.Node, followed map[types.Object]bool) bool {
	for ch.isPartOf(path[1], path[0]) {
		path = path[1:]
	}
	value := path[0].(ast.Expr)
	holdsState := refersToState(ch.Info.TypeOf(value))
	switch parent := path[1].(type) {
	case *ast.AssignStmt:
		return holdsState || slices.Contains(parent.Lhs, value)
	case *ast.RangeStmt:
		return parent.X != value || parent.Value != nil && refersToState(ch.Info.TypeOf(parent.Value)) ||
			isStream(ch.Info.TypeOf(value))
	case *ast.IncDecStmt:
		return true
	case *ast.UnaryExpr:
		return parent.Op == token.AND || parent.Op == token.ARROW
	case *ast.BinaryExpr:
		return false
	case *ast.SelectorExpr:
		method, ok := ch.Info.Uses[parent.Sel].(*types.Func)
		if !ok || IsLibrary(method.Pkg()) {
			return false
		}
		_, onPointer := method.Signature().Recv().Type().(*types.Pointer)
		return holdsState || onPointer
	case *ast.CallExpr:
		return holdsState && (parent.Fun == value || ch.mayChangeArgument(parent, value, followed))
	case *ast.KeyValueExpr:
		named, ok := types.Unalias(ch.Info.TypeOf(path[2].(ast.Expr))).(*types.Named)
		return holdsState && (!ok || !IsLibrary(named.Obj().Pkg()))
	}
	return holdsState
}

// isPartOf reports whether outer is a field, an element or a slice of inner, or what inner points to.
func (ch *changes) isPartOf(outer, inner ast.Node) bool {
	switch outer := outer.(type) {
	case *ast.ParenExpr, *ast.StarExpr:
		return true
	case *ast.IndexExpr:
		return outer.X == inner
	case *ast.SliceExpr:
		return outer.X == inner
	case *ast.SelectorExpr:
		_, isField := ch.Info.Uses[outer.Sel].(*types.Var)
		return isField
	}
	return false
}

// mayChangeArgument follows an argument into a function of the page.
func (ch *changes) mayChangeArgument(call *ast.CallExpr, argument ast.Expr, followed map[types.Object]bool) bool {
	switch callee := ch.Callee(call).(type) {
	case nil: // a conversion or a function value, unless the call is a mistake
		return ch.Info.TypeOf(call.Fun) != nil && ch.Info.TypeOf(call.Fun) != types.Typ[types.Invalid]
	case *types.Builtin:
		return callee.Name() != "len" && callee.Name() != "cap"
	case *types.Func:
		decl, parameters := ch.functions[callee.Origin()], callee.Origin().Signature().Params()
		if decl == nil || parameters.Len() == 0 {
			return !IsLibrary(callee.Pkg())
		}
		parameter := parameters.At(min(slices.Index(call.Args, argument), parameters.Len()-1))
		if followed[parameter] {
			return false
		}
		followed[parameter] = true
		changed := false
		ch.eachUse(decl, func(object types.Object, path []ast.Node) {
			changed = changed || object == parameter && ch.mayChange(path, followed)
		})
		return changed
	}
	return true
}

// isStream reports whether a loop over a value of this type uses it up.
func isStream(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return true
	}
	return false
}

// refersToState reports whether a copy of a value of this type can change the original. A context cannot.
func refersToState(t types.Type) bool {
	if t == nil || types.TypeString(t, nil) == "context.Context" {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Array:
		return refersToState(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return refersToState(f.Type()) })
	}
	return true
}
