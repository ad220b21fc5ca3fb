package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// printValue is a cell that prints a variable, with no address in it.
const printValue = `import nnlabJSON "encoding/json"
%%%%
nnlabText, _ := nnlabJSON.Marshal(%s)
fmt.Println(string(nnlabText))`

// checkInfluences refuses an edition whose public values depend on a left-out variable, as b does on a in
//
//	var a = rng.IntN(9) // a solution
//	var b = rng.IntN(9)
//
// for then a sheet and its key would ask different questions. It runs the edition with and without the left-out
// declarations, and compares the variables at risk, and those of the changed cells that are.
func (r *rehearsal) checkInfluences(ctx context.Context, changed []int) error {
	suspects := slices.DeleteFunc(r.edition.Influences(), func(in edition.Influence) bool {
		return in.Variable == "" && !slices.Contains(changed, in.Cell)
	})
	if len(suspects) == 0 {
		return nil
	}
	const purpose = "to see whether a left-out variable changes a public one"
	without := job{cells: r.probes(r.edition, suspects), files: r.folder.all(), purpose: purpose}
	with := job{cells: r.probes(r.whole, suspects), files: r.folder.all(), purpose: purpose}
	again := with
	again.repeat = true

	var results []result
	for _, j := range []job{with, without, again} {
		res, err := r.run(ctx, j)
		if err != nil {
			return err
		}
		results = append(results, res)
		if len(results) == 2 && !slices.ContainsFunc(suspects, func(in edition.Influence) bool {
			return !agree(results[0], res, r.probeID(in))
		}) {
			return nil
		}
	}
	var errs []error
	for _, in := range suspects {
		id := r.probeID(in)
		stopped := r.edition.StopsUnwritten(results[1].Outputs[id]) || failsOnlyIn(results[1], results[0], id) != ""
		if stopped || agree(results[0], results[1], id) || !agree(results[0], results[2], id) {
			continue
		}
		what := "what it shows"
		if in.Variable != "" {
			what = "the value of " + in.Variable
		}
		errs = append(errs, fmt.Errorf("%s: %s depends on %s, which the %s edition leaves out, as both draw on one "+
			"variable, such as a random generator: give %[3]s one of its own, or declare it in a cell that students get",
			r.edition.Cells[in.Cell].Name, what, in.LeftOut, r.edition.Name))
	}
	return errors.Join(errs...)
}

// probeID returns the ID of the cell that shows a suspect value.
func (r *rehearsal) probeID(in edition.Influence) string {
	if in.Variable == "" {
		return r.ids[in.Cell]
	}
	return r.ids[in.Cell] + "-" + in.Variable
}

// probes returns the cells of e so that they compute their variables, and show the suspect values alone.
func (r *rehearsal) probes(e *edition.Edition, suspects []edition.Influence) (cells []notebook.Cell) {
	for i, c := range r.page(e) {
		isShown := slices.ContainsFunc(suspects, func(in edition.Influence) bool { return r.probeID(in) == c.ID })
		if c.Type == notebook.Code && !isShown {
			source, hasVariable := declarationsOf(c.Source, !r.edition.LostCode(i))
			c.Source = source
			c = onlyRunning([]notebook.Cell{c}, func(int) bool { return hasVariable })[0]
		}
		cells = append(cells, c)
		for _, in := range suspects {
			if in.Cell == i && in.Variable != "" {
				source := fmt.Sprintf(printValue, in.Variable)
				cells = append(cells, notebook.Cell{Type: notebook.Code, ID: r.probeID(in), Source: source})
			}
		}
	}
	return cells
}

// declarationsOf returns a cell without its commands and its main, and whether it has a variable or an init.
func declarationsOf(source string, withInit bool) (declarations string, acts bool) {
	code := gocell.Parse(source)
	var texts []string
	for _, d := range code.Decls {
		if d.Name == "init" && !withInit {
			continue
		}
		node := d.Node
		if d.Group != nil {
			node = d.Group
		}
		texts = append(texts, code.Text(node))
		acts = acts || d.Kind == token.VAR || d.Name == "init"
	}
	return strings.Join(slices.Compact(texts), "\n"), acts
}
