package fig

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
)

// Members draws a column of bitmaps for each cluster: its prototype, in blue, above the first
// few samples that it takes. It suits ART 1 on patterns of the given width.
func Members(ds *nnlib.Dataset, m nnlib.Clusterer, width int) *Figure {
	return build("each cluster's prototype and members", func(f *Figure) error {
		const mostColumns, mostMembers, tile = 12, 5, 40
		in, err := nnlib.Inputs(m, ds)
		if err != nil {
			return err
		}
		winners, err := assign(in, m)
		if err != nil {
			return err
		}
		prototypes := rowsOf(m.Weights())
		var values span
		values.add(slices.Concat(prototypes...)...)
		_, cols := in.X.Dims()
		if err := checkBitmapWidth(cols, width); err != nil {
			return err
		}
		members := make([][]int, len(prototypes))
		for i, j := range winners {
			if j >= 0 {
				members[j] = append(members[j], i)
				values.add(in.X.RawRowView(i)...)
			}
		}
		values.add(0)
		if len(prototypes) == 0 {
			f.columns, f.panels = 1, []*Figure{bitmap(make([]float64, cols), width, colorScale{span: values, ramp: inks}).Title("no units").Size(tile, tile)}
			return nil
		}
		f.columns = min(len(prototypes), mostColumns)
		if len(prototypes) > mostColumns {
			f.Note(fmt.Sprintf("The first %d of %d units are shown.", mostColumns, len(prototypes)))
		}
		if slices.Contains(winners, -1) {
			f.Note("Samples that no unit accepts are left out.")
		}
		longest := 0
		for j := range f.columns {
			longest = max(longest, len(members[j]))
			f.panels = append(f.panels, bitmap(prototypes[j][:cols], width, colorScale{span: values, ramp: prototypeBlue}).Title(numbered("unit", j)))
		}
		if longest > mostMembers {
			f.Note(fmt.Sprintf("Up to %d members of each cluster are shown.", mostMembers))
		}
		for row := range min(longest, mostMembers) {
			for _, rows := range members[:f.columns] {
				member := &Figure{bare: true}
				if row < len(rows) {
					member = bitmap(slices.Clone(in.X.RawRowView(rows[row])), width, colorScale{span: values, ramp: inks})
					if len(in.Labels) > 0 {
						member.title = in.Labels[rows[row]]
					}
				}
				f.panels = append(f.panels, member)
			}
		}
		f.Size(tile, tile).EqualAspect()
		return nil
	})
}
