//nolint:revive // The methods of these standard interfaces would all have the same comment.
package nnlib

// A model keeps its parts to itself, so encoding/json and encoding/gob would see nothing in it.
// These methods give both the bytes of a model file. Each type needs its own, to know its kind.

func (m AdalineModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m AdalineModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *AdalineModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *AdalineModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m ART1Model) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m ART1Model) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *ART1Model) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *ART1Model) GobDecode(data []byte) error     { return decode(data, m) }

func (m ART2Model) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m ART2Model) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *ART2Model) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *ART2Model) GobDecode(data []byte) error     { return decode(data, m) }

func (m BAMModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m BAMModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *BAMModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *BAMModel) GobDecode(data []byte) error     { return decode(data, m) }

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

func (m HopfieldModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m HopfieldModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *HopfieldModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *HopfieldModel) GobDecode(data []byte) error     { return decode(data, m) }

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

func (m MLPModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m MLPModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *MLPModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *MLPModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m PerceptronModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m PerceptronModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *PerceptronModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *PerceptronModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m RBFModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m RBFModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *RBFModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *RBFModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m SOMModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m SOMModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *SOMModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *SOMModel) GobDecode(data []byte) error     { return decode(data, m) }

func (m SupervisedHebbModel) MarshalJSON() ([]byte, error)     { return encode(&m) }
func (m SupervisedHebbModel) GobEncode() ([]byte, error)       { return encode(&m) }
func (m *SupervisedHebbModel) UnmarshalJSON(data []byte) error { return decode(data, m) }
func (m *SupervisedHebbModel) GobDecode(data []byte) error     { return decode(data, m) }

// A recipe's Schedule and Init have private fields too, so gob gets their JSON.

func (s Schedule) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *Schedule) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
func (in Init) GobEncode() ([]byte, error)      { return in.MarshalJSON() }
func (in *Init) GobDecode(data []byte) error    { return in.UnmarshalJSON(data) }
