package nearest

import "slices"

// Partition divides fixed samples among units that move, for the batch methods.
type Partition struct {
	samples Rows
	units   *Units
	owners  []int
	sizes   []int
	sums    Rows
}

// NewPartition returns a partition in which no sample has an owner yet.
func NewPartition(samples Rows, units *Units) *Partition {
	return &Partition{samples, units, slices.Repeat([]int{-1}, samples.N), make([]int, units.Len()), NewRows(units.Len(), samples.Cols)}
}

// Assign gives each sample to its nearest unit, and returns how many changed owner.
func (p *Partition) Assign() (changed int) {
	clear(p.sizes)
	clear(p.sums.Data)
	for i, j := range p.units.Assign(p.samples) {
		if p.owners[i] != j {
			changed++
		}
		p.owners[i] = j
		p.sizes[j]++
		AddScaled(p.sums.Row(j), 1, p.samples.Row(i))
	}
	return changed
}

// Owner returns the unit of sample i.
func (p *Partition) Owner(i int) int { return p.owners[i] }

// Size returns the number of samples of unit j.
func (p *Partition) Size(j int) int { return p.sizes[j] }

// Sum returns the sum of the samples of unit j, to be read before the partition next changes.
func (p *Partition) Sum(j int) []float64 { return p.sums.Row(j) }

// Move gives sample i to unit j.
func (p *Partition) Move(i, j int) {
	from := p.owners[i]
	p.owners[i] = j
	p.sizes[from]--
	p.sizes[j]++
	AddScaled(p.sums.Row(from), -1, p.samples.Row(i))
	AddScaled(p.sums.Row(j), 1, p.samples.Row(i))
}
