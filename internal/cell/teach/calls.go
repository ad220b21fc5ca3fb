package teach

import (
	"go/ast"
	"go/types"
)

// This file holds what lessons need to know of the call that a type error is in.

// call returns the innermost call round the error, or nil.
func (m *mistake) call() *ast.CallExpr {
	for _, node := range m.path() {
		if call, ok := node.(*ast.CallExpr); ok {
			return call
		}
	}
	return nil
}

func lacksContext(m *mistake) bool {
	call := m.call()
	if call == nil || len(call.Args) == 0 {
		return call != nil
	}
	first := m.checked.Info.TypeOf(call.Args[0])
	return first != nil && first.String() != "context.Context"
}

func addContext(m *mistake) []mending {
	call := m.call()
	if len(call.Args) == 0 {
		return nil
	}
	return []mending{m.replaced("nb.Context(), "+m.checked.Text(call.Args[0]), call.Args[0])}
}

func returnsOneThing(m *mistake) bool {
	call := m.call()
	if call == nil || len(call.Args) != 1 {
		return false
	}
	given := m.checked.Info.TypeOf(call.Args[0])
	_, isMany := given.(*types.Tuple)
	return given != nil && !isMany && !isUncalled(given)
}

func isUncalled(t types.Type) bool {
	_, isFunction := t.(*types.Signature)
	return isFunction
}

func dropMust(m *mistake) []mending {
	call := m.call()
	inner := m.checked.Text(call.Args[0])
	if m.checked.Info.TypeOf(call.Args[0]).String() == "error" {
		inner = "nb.Check(" + inner + ")"
	}
	return []mending{m.replaced(inner, call)}
}

// index makes an index of a call.
func index(m *mistake) []mending {
	call := m.call()
	if call == nil || len(call.Args) == 0 {
		return nil
	}
	text := m.checked.Text(call.Fun)
	for _, argument := range call.Args {
		text += "[" + m.checked.Text(argument) + "]"
	}
	return []mending{m.replaced(text, call)}
}
