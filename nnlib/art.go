package nnlib

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Search records how an ART network looked for a sample's category, and what that learned.
type Search struct {
	X []float64
	// Tried has every unit that was tried, in order.
	Tried []Attempt
	// Winner is -1 if the sample was rejected. New reports that it took an unused unit.
	Winner int
	New    bool
	// Before and After are the winner's prototype. Before is nil for a new unit.
	Before, After []float64
}

// Attempt records the vigilance test of one unit.
type Attempt struct {
	Unit int
	// S1 is the choice score, which orders the search. S2 is the match, which must reach Vigilance.
	S1, S2, Vigilance float64
	// Overlap is |x ∧ w| and Size is |w|. ART 2 has neither.
	Overlap, Size float64
	// Reset reports that the unit was disabled. Under WrongClass it had passed
	// the test, and ARTMAP raised the vigilance past its match.
	Reset, WrongClass bool
}

// matchTrackingStep is how far past a wrong unit's match ARTMAP raises the vigilance.
const matchTrackingStep = 1e-10

// searcher is the search that all ART networks share. A network first scores each unit that has won before.
type searcher struct {
	enabled []candidate
	// floor is the S2 below which a unit is left out. One that is
	// sure to be reset changes nothing, so only a trace visits it.
	floor float64
}

type candidate struct {
	unit   int
	s1, s2 float64
}

// begin readies the searcher for a sample's scores.
func (s *searcher) begin(vigilance float64, traced bool) *searcher {
	if s.enabled, s.floor = s.enabled[:0], vigilance; traced {
		s.floor = math.Inf(-1)
	}
	return s
}

// leastOverlap is a little under what reaches the floor, so that most units are passed over with no division.
func (s *searcher) leastOverlap(sizeX float64) float64 { return s.floor * sizeX * (1 - 1e-9) }

func (s *searcher) add(unit int, s1, s2 float64) {
	if s2 >= s.floor {
		s.enabled = append(s.enabled, candidate{unit, s1, s2})
	}
}

// search returns the unit that resonates, or -1, and the vigilance that it ended with.
// objects, which only ARTMAP gives, reports a unit of the wrong class.
func (s *searcher) search(vigilance float64, objects func(unit int) bool, record *Search) (int, float64) {
	for len(s.enabled) > 0 {
		// Pick the enabled unit with the largest S1.
		place := 0
		for k, c := range s.enabled {
			if c.s1 > s.enabled[place].s1 {
				place = k
			}
		}
		// It resonates if S2 reaches the vigilance. If not, disable it and pick again.
		c := s.enabled[place]
		matches := c.s2 >= vigilance
		wrongClass := matches && objects != nil && objects(c.unit)
		if record != nil {
			record.Tried = append(record.Tried, Attempt{Unit: c.unit, S1: c.s1, S2: c.s2, Vigilance: vigilance, Reset: !matches || wrongClass, WrongClass: wrongClass})
		}
		if matches && !wrongClass {
			return c.unit, vigilance
		}
		s.enabled = slices.Delete(s.enabled, place, place+1)
		if wrongClass {
			vigilance = c.s2 + matchTrackingStep
		}
		if record == nil {
			s.enabled = slices.DeleteFunc(s.enabled, func(c candidate) bool { return c.s2 < vigilance })
		}
	}
	return -1, vigilance
}

// artRequest presents the samples as listed unless the recipe says otherwise, for at most 100 epochs by default.
func artRequest(epochs *int, tol float64, order Order, in Init, seed uint64) request {
	*epochs = cmp.Or(*epochs, 100)
	return request{epochs: *epochs, tol: tol, order: cmp.Or(order, InOrder), init: in, seed: seed}
}

// categories is the bookkeeping of an ART network in training.
type categories struct {
	*plan
	vigilance      float64
	limit          int // on the units; 0 for none
	used           int
	rejected, lost int // samples in this epoch, and in the last
}

// newCategories checks the settings that the family shares, and returns any given prototypes of the given width.
func newCategories(p *plan, vigilance float64, limit, width int) (*categories, nearest.Rows, error) {
	start, in := nearest.Rows{Cols: width, Stride: width}, p.init
	err := cmp.Or(checkRange("Vigilance", vigilance, 0, 1), checkCount("Units", limit))
	switch {
	case err != nil || in.method == "":
	case in.method != given:
		err = fmt.Errorf("Init is %v, but an ART network starts empty, or from Given or From", in)
	case limit > 0 && len(in.rows) > limit:
		err = fmt.Errorf("Init gives %d prototypes, but Units is %d", len(in.rows), limit)
	default:
		start, err = in.givenWeights(len(in.rows), width)
	}
	return &categories{plan: p, vigilance: vigilance, limit: limit, used: start.N}, start, err
}

func describeGivenWeight(c int) string { return fmt.Sprintf("weight %d of Init", c+1) }

// recruit returns an unused unit for a sample that matched none, or -1 if there is none left.
func (c *categories) recruit(record *Search) (int, error) {
	if c.limit > 0 && c.used == c.limit {
		c.rejected++
		return -1, nil
	}
	if err := checkSize(c.used+1, c.x.Cols); err != nil {
		return -1, fmt.Errorf("%w: lower the Vigilance", err)
	}
	if record != nil {
		record.New = true
	}
	c.used++
	return c.used - 1, nil
}

func (c *categories) EndEpoch(moved float64) (float64, string) {
	c.lost, c.rejected = c.rejected, 0
	return float64(c.used), c.settled(moved)
}

func (c *categories) advice() (warnings []string) {
	if c.used >= c.x.N && c.x.N > 1 && c.init.method == "" {
		remedy := "Lower the Vigilance."
		if c.vigilance == 0 {
			remedy = "The Vigilance is 0 already: it is the classes that keep the samples apart."
		}
		warnings = append(warnings, fmt.Sprintf("There are %d categories for %d samples, so the network has memorised them and grouped nothing. %s", c.used, c.x.N, remedy))
	}
	if c.lost > 0 && c.limit > 0 {
		warnings = append(warnings, fmt.Sprintf("The last epoch rejected %s, because no unit matched and none was free. Raise Units, or lower the Vigilance.", sheet.Count(c.lost, "sample")))
	}
	return warnings
}

// scorer gives a searcher the scores of its units for a sample.
type scorer interface {
	score(x []float64, to *searcher)
}

// recall assigns each sample by the search alone, with no learning.
func (b *base) recall(x nearest.Rows, vigilance float64, newUnits func() scorer) []int {
	winners := make([]int, x.N)
	nearest.Share(x.N, len(b.weights.Data), func() func(from, to int) {
		s, units := new(searcher), newUnits()
		return func(from, to int) {
			for i := from; i < to; i++ {
				units.score(x.Row(i), s.begin(vigilance, false))
				winners[i], _ = s.search(vigilance, nil, nil)
			}
		}
	})
	return winners
}

// overlap returns |x ∧ w|, where ∧ takes the lesser of each pair and |·| adds up.
func overlap(x, w []float64) float64 { return -nearest.Overlap.Cost(x, w) }

// ART1Scores returns the choice score S1 = |x ∧ w|/(beta + |w|) and the match
// S2 = |x ∧ w|/|x|. beta is taken as given: the book's printed ratios use 0.
// Both scores are NaN for vectors of different lengths.
func ART1Scores(x, w []float64, beta float64) (s1, s2 float64) {
	if len(x) != len(w) {
		return math.NaN(), math.NaN()
	}
	return artScores(overlap(x, w), sum(x), sum(w), beta)
}

func artScores(overlap, sizeX, sizeW, beta float64) (s1, s2 float64) {
	if overlap == 0 {
		return 0, 0
	}
	return overlap / (beta + sizeW), overlap / sizeX
}
