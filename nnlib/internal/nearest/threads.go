package nearest

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// chunkWork is about how many multiplications make it worth waking a thread.
const chunkWork = 1 << 18

// Share divides n items, of about the given number of multiplications each,
// among as many goroutines as they are worth. Each goroutine calls newWorker once,
// so that it can have buffers of its own, and gives the worker ranges of items.
// The result for one item must not depend on the range that it comes in.
func Share(n, work int, newWorker func() func(from, to int)) { inChunks(n, chunkOf(work), newWorker) }

// each is Share for work that needs no buffers.
func each(n, work int, do func(from, to int)) {
	Share(n, work, func() func(from, to int) { return do })
}

func chunkOf(work int) int { return max(chunkWork/max(work, 1), 1) }

// inChunks is Share with ranges that start at the multiples of chunk.
func inChunks(n, chunk int, newWorker func() func(from, to int)) {
	if n <= chunk {
		newWorker()(0, n)
		return
	}
	var taken atomic.Int64
	work := func() {
		do := newWorker()
		for {
			from := int(taken.Add(int64(chunk))) - chunk
			if from >= n {
				return
			}
			do(from, min(from+chunk, n))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), wholes(n, chunk)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// inOrder returns a function to call, from any goroutine, when one of n items is ready. It has do called for
// each item in order, one at a time, and waits for nothing: a goroutine that is at work there takes on the rest.
func inOrder(n int, do func(item int)) (ready func(item int)) {
	var mu sync.Mutex
	isReady, next, busy := make([]bool, n+1), 0, false
	return func(item int) {
		mu.Lock()
		defer mu.Unlock()
		if isReady[item] = true; busy {
			return
		}
		for busy = true; isReady[next]; next++ {
			mu.Unlock()
			do(next)
			mu.Lock()
		}
		busy = false
	}
}

// wholes returns how many pieces of the given size it takes to hold n.
func wholes(n, size int) int { return (n + size - 1) / size }
