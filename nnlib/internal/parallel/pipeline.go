package parallel

import (
	"sync"
	"sync/atomic"
)

// Pipeline does n items, each in two parts. It calls begin for one item after another, on the caller's goroutine.
// The rest of an item, which begin returns, runs beside those of others: up to atOnce of them, and on the
// caller's goroutine too if that is 1. After a rest has failed, no further item is begun.
func Pipeline(n, atOnce int, begin func(i int) (rest func() (ok bool))) {
	var running sync.WaitGroup
	var failed atomic.Bool
	slots := make(chan struct{}, atOnce)
	for i := 0; i < n && !failed.Load(); i++ {
		rest := begin(i)
		slots <- struct{}{}
		finish := func() {
			failed.CompareAndSwap(false, !rest())
			<-slots
		}
		if atOnce == 1 {
			finish()
		} else {
			running.Go(finish)
		}
	}
	running.Wait()
}

// JointProgress reports the progress of several parts of like length, which may run at once, as one.
type JointProgress struct {
	Report func(done, total int)
	Parts  int

	mu          sync.Mutex
	done, total int
}

// Part returns the function that one of them reports to.
func (j *JointProgress) Part() func(done, total int) {
	before := 0
	return func(done, total int) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.done += done - before
		j.total = max(j.total, j.Parts*total)
		before = done
		j.Report(min(j.done, j.total-1), j.total)
	}
}

// End makes the one report in which all is done.
func (j *JointProgress) End() {
	if j.total > 0 {
		j.Report(j.total, j.total)
	}
}
