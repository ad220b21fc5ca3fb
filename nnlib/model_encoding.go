//nolint:revive // The methods of these standard interfaces would all have the same comment.
package nnlib

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// A model keeps its parts to itself, so encoding/json and encoding/gob would see nothing in it.
// These methods give both the bytes of a model file. Each type needs its own, to know its kind.

func (m ART1Model) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m ART1Model) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *ART1Model) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *ART1Model) GobDecode(data []byte) error     { return decode(data, m) }

func (m ART2Model) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m ART2Model) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *ART2Model) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *ART2Model) GobDecode(data []byte) error     { return decode(data, m) }

func (m CompetitiveModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m CompetitiveModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *CompetitiveModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *CompetitiveModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m CustomModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m CustomModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *CustomModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *CustomModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m DSOMModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m DSOMModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *DSOMModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *DSOMModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m FuzzyARTModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m FuzzyARTModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *FuzzyARTModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *FuzzyARTModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m FuzzyARTMAPModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m FuzzyARTMAPModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *FuzzyARTMAPModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *FuzzyARTMAPModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m HebbianModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m HebbianModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *HebbianModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *HebbianModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m KMeansModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m KMeansModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *KMeansModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *KMeansModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m LabeledSOMModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m LabeledSOMModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *LabeledSOMModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *LabeledSOMModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m LateralModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m LateralModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *LateralModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *LateralModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m LVQModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m LVQModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *LVQModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *LVQModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m McCullochPittsModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m McCullochPittsModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *McCullochPittsModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *McCullochPittsModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m PerceptronModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m PerceptronModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *PerceptronModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *PerceptronModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m SOMModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m SOMModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *SOMModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *SOMModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m SupervisedHebbModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m SupervisedHebbModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *SupervisedHebbModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *SupervisedHebbModel) GobDecode(data []byte) error     { return decode(data, m) }

// A recipe's Schedule and Init likewise.

func (s Schedule) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *Schedule) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
func (in Init) GobEncode() ([]byte, error)      { return in.MarshalJSON() }
func (in *Init) GobDecode(data []byte) error    { return in.UnmarshalJSON(data) }

// savedDataset has lists of rows in place of gonum's matrices, which encoding/json writes as {}.
type savedDataset struct {
	X, Targets [][]float64 `json:",omitempty"`
	// Gaps lists the row and column of each missing value, since JSON has no NaN.
	Gaps [][2]int `json:",omitempty"`
	plainDataset
}

type plainDataset Dataset

func (ds Dataset) MarshalJSON() ([]byte, error) {
	saved := savedDataset{plainDataset: plainDataset(ds)}
	if ds.X != nil {
		saved.X = rows.View(ds.X).Split()
	}
	for i := 0; i < len(saved.X) && ds.Missing; i++ {
		for c, v := range saved.X[i] {
			if math.IsNaN(v) {
				saved.X[i][c], saved.Gaps = 0, append(saved.Gaps, [2]int{i, c})
			}
		}
	}
	if ds.Targets != nil {
		saved.Targets = rows.View(ds.Targets).Split()
	}
	return json.Marshal(saved)
}

func (ds *Dataset) UnmarshalJSON(data []byte) error {
	var saved savedDataset
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	x, err := rows.Gather("X", saved.X)
	if err != nil {
		return err
	}
	for _, gap := range saved.Gaps {
		if min(gap[0], gap[1]) < 0 || gap[0] >= x.N || gap[1] >= x.Cols {
			return fmt.Errorf("the gap at %v lies outside X", gap)
		}
		x.Row(gap[0])[gap[1]] = math.NaN()
	}
	*ds = Dataset(saved.plainDataset)
	ds.X = x.Dense()
	if saved.Targets == nil {
		return nil
	}
	targets, err := rows.Gather("Targets", saved.Targets)
	ds.Targets = targets.Dense()
	return err
}
