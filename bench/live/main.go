// Live times chapter 10's live figure in Chromium, from a move of a slider to the new picture on the page.
// Its argument is that chapter's HTML handout. peer.py does the same work with MiniSom and matplotlib.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/chromedp"
)

// moves returns the milliseconds to the first picture, and those of each move after it.
const moves = `(async () => {
	const root = document.querySelector("[data-live-cell]");
	const time = (act) => new Promise(resolve => {
		const start = performance.now();
		const watcher = new MutationObserver(() => {
			if (root.ariaBusy !== "false") return;
			watcher.disconnect();
			resolve(performance.now() - start);
		});
		watcher.observe(root, {attributeFilter: ["aria-busy"]});
		act();
	});
	const times = [await time(() => root.scrollIntoView())];
	root.scrollIntoView();
	const slider = root.querySelector("input");
	for (let at = 40; at <= 100; at++) {
		await new Promise(resolve => setTimeout(resolve, 100));
		times.push(await time(() => Object.assign(slider, {value: at}).dispatchEvent(new Event("input"))));
	}
	return times;
})()`

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./bench/live handouts/student/10-som.html")
	}
	times, err := measure(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	sorted := slices.Sorted(slices.Values(times[1:]))
	fmt.Printf("first picture %.0f ms; %d moves: median %.1f ms, fastest %.1f, slowest %.1f\n",
		times[0], len(sorted), sorted[len(sorted)/2], sorted[0], sorted[len(sorted)-1])
}

func measure(page string) ([]float64, error) {
	page, err := filepath.Abs(page)
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	if err := chromedp.Do(ctx, chromedp.Navigate("file://"+page)); err != nil {
		return nil, err
	}
	return chromedp.Run(ctx, chromedp.Evaluate[[]float64](moves, chromedp.EvalAwaitPromise))
}
