package nearest

// Units holds the weights of a competitive layer. The lowest index wins a tie.
// It is not safe for concurrent use.
type Units struct {
	weights Rows
	metric  Metric
}

// NewUnits copies weights, a row a unit.
func NewUnits(weights Rows, metric Metric) *Units { return &Units{weights.Clone(), metric} }

// Len returns the number of units.
func (u *Units) Len() int { return u.weights.N }

// Unit appends the weights of unit j to dst[:0].
func (u *Units) Unit(dst []float64, j int) []float64 { return append(dst[:0], u.weights.Row(j)...) }

// Set replaces the weights of unit j.
func (u *Units) Set(j int, w []float64) { copy(u.weights.Row(j), w) }

// Rows returns the weights, a row a unit, to be read before the units next change.
func (u *Units) Rows() Rows { return u.weights }

// Costs appends Metric.Cost of x for every unit to dst[:0].
func (u *Units) Costs(dst, x []float64) []float64 {
	dst = dst[:0]
	for j := range u.Len() {
		dst = append(dst, u.metric.Cost(x, u.weights.Row(j)))
	}
	return dst
}

// Nearest returns the unit with the lowest cost.
func (u *Units) Nearest(x []float64) int {
	first, _ := u.NearestTwo(x)
	return first.Unit
}

// Match is a unit and its cost.
type Match struct {
	Unit int
	Cost float64
}

// NearestTwo returns the winner and the runner-up, whose Unit is -1 in a layer of one.
func (u *Units) NearestTwo(x []float64) (first, second Match) {
	first, second = Match{Unit: -1}, Match{Unit: -1}
	for j := range u.Len() {
		m := Match{j, u.metric.Cost(x, u.weights.Row(j))}
		if first.Unit < 0 || m.Cost < first.Cost {
			first, second = m, first
		} else if second.Unit < 0 || m.Cost < second.Cost {
			second = m
		}
	}
	return first, second
}

// Pull moves unit j by w ← w + rate·(x − w). A negative rate pushes it away.
func (u *Units) Pull(j int, x []float64, rate float64) {
	w := u.weights.Row(j)
	for i := range w {
		w[i] += float64(rate * (x[i] - w[i]))
	}
}

// PullAll pulls every unit at its own rate.
func (u *Units) PullAll(x, rates []float64) {
	for j, rate := range rates {
		u.Pull(j, x, rate)
	}
}

// Assign returns the winner of every sample.
func (u *Units) Assign(samples Rows) []int {
	winners, _ := u.AssignTwo(samples)
	return winners
}

// AssignTwo returns the winner and the runner-up of every sample.
func (u *Units) AssignTwo(samples Rows) (winners, runnersUp []int) {
	winners, runnersUp = make([]int, samples.N), make([]int, samples.N)
	for i := range samples.N {
		first, second := u.NearestTwo(samples.Row(i))
		winners[i], runnersUp[i] = first.Unit, second.Unit
	}
	return winners, runnersUp
}
