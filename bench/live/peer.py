"""Times what a Python widget would do for one move of chapter 10's live figure, with no widget and no browser."""

import io
import statistics
import time

import numpy as np
from matplotlib.figure import Figure
from minisom import MiniSom

SQUARE = np.random.default_rng(1).uniform(-1, 1, (2000, 2))


def move(sigma: float) -> float:
    start = time.perf_counter()
    som = MiniSom(10, 10, 2, sigma=sigma, learning_rate=0.5, random_seed=1)
    som.train(SQUARE, 5000, random_order=True)
    w = som.get_weights()
    figure = Figure(figsize=(4, 4))
    axes = figure.subplots()
    axes.plot(*SQUARE[:500].T, ".", color="0.8")
    axes.plot(w[..., 0], w[..., 1], "k.-", w[..., 0].T, w[..., 1].T, "k-")
    figure.savefig(io.BytesIO(), format="png")
    return 1000 * (time.perf_counter() - start)


print(f"median {statistics.median(move(1.5 + i / 10) for i in range(31)):.0f} ms")
