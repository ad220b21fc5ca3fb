package sheet_test

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

const sheetPath = "github.com/nnlab-go/nnlab/nnlib/sheet"

// TestEveryMessageCanBeListed finds the messages as a translator's tool would, as the constants of type Message.
func TestEveryMessageCanBeListed(t *testing.T) {
	mode := packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load nnlib: ", err)
	}
	messages := map[string]bool{}
	for _, p := range loaded {
		for expr, value := range p.TypesInfo.Types {
			call, isCall := expr.(*ast.CallExpr)
			_, isSum := expr.(*ast.BinaryExpr)
			switch isMessage := types.Unalias(value.Type).String() == "github.com/nnlab-go/nnlab/internal/lang.Message"; {
			case isMessage && value.Value != nil:
				messages[constant.StringVal(value.Value)] = true
			case isMessage && isSum:
				t.Errorf("%v: a message is put together from pieces", p.Fset.Position(expr.Pos()))
			case isCall && !fillsItsSlots(p.TypesInfo, call):
				t.Errorf("%v: the slots and the arguments do not match", p.Fset.Position(expr.Pos()))
			}
		}
	}
	for _, known := range []string{"first and last %d of %v rows", "no sample changed cluster", "the new centres", "K-means"} {
		if !messages[known] {
			t.Errorf("%q is not among the %d messages", known, len(messages))
		}
	}
}

// fillsItsSlots reports false for a call of Say with too few arguments, or with a last one that has no slot.
func fillsItsSlots(info *types.Info, call *ast.CallExpr) bool {
	f := typeutil.StaticCallee(info, call)
	if f == nil || f.FullName() != sheetPath+".Say" || call.Ellipsis.IsValid() || info.Types[call.Args[0]].Value == nil {
		return true
	}
	message := sheet.Message(constant.StringVal(info.Types[call.Args[0]].Value))
	args := []any{}
	for range call.Args[1:] {
		args = append(args, 1)
	}
	withOnes := sheet.Say(message, append(args[:len(args):len(args)], "%!")...)
	if len(args) == 0 {
		return withOnes == string(message)
	}
	args[len(args)-1] = 2
	return !strings.Contains(withOnes, "%!") && sheet.Say(message, args...) != withOnes
}
