"""The Python peers: python peers.py TASK FOLDER CALLS PATIENCE.

A task loads its inputs and returns the call to time. peers.go has the file format.
"""

import sys
import time
import warnings
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas
from minisom import MiniSom
from numpy.typing import NDArray
from sklearn import cluster, linear_model, metrics, model_selection
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Call = Callable[[], Any]
task, folder = sys.argv[1], Path(sys.argv[2])
most_calls, patience = int(sys.argv[3]), float(sys.argv[4])


def load(name: str) -> NDArray[np.float64]:
    values = np.fromfile(folder / name)
    return values[2:].reshape(int(values[0]), int(values[1])).copy()


def whole(name: str) -> int:
    return int(load(name).item())


def labels(name: str) -> NDArray[np.int64]:
    return load(name).ravel().astype(np.int64)


def save(name: str, values: Any) -> None:
    matrix = np.atleast_1d(np.asarray(values, dtype=float))
    matrix = matrix.reshape(len(matrix), -1)
    np.concatenate([matrix.shape, matrix.ravel()]).tofile(folder / name)


def kmeans(algorithm: str = "lloyd") -> Call:
    x, start = load("x"), load("start")
    model = cluster.KMeans(
        len(start), init=start, max_iter=whole("epochs"), tol=0, algorithm=algorithm
    )
    return lambda: model.fit(x).cluster_centers_


def kmeans_elkan() -> Call:
    return kmeans("elkan")


def kmeans_plus_plus() -> Call:
    x = load("x")
    model = cluster.KMeans(whole("k"), max_iter=whole("epochs"), tol=0, random_state=0)
    return lambda: model.fit(x).cluster_centers_


def recall() -> Call:
    x, units = load("x"), load("units")
    model = cluster.KMeans(len(units), init=units, max_iter=1).fit(units)
    model.cluster_centers_ = units
    return lambda: model.predict(x)


def perceptron() -> Call:
    x, y = load("x"), labels("classes")
    model = linear_model.Perceptron(
        max_iter=whole("epochs"), tol=None, shuffle=bool(whole("shuffle")), n_jobs=-1
    )
    return lambda: np.column_stack([model.fit(x, y).coef_, -model.intercept_])


def perceptron_recall() -> Call:
    x, units, model = load("x"), load("units"), linear_model.Perceptron()
    model.coef_, model.intercept_ = units[:, :-1].copy(), -units[:, -1]
    model.classes_ = np.arange(whole("k"))
    return lambda: model.predict(x)


def new_map(**settings: Any) -> Any:
    start, rows, cols = load("start"), whole("rows"), whole("cols")
    model = MiniSom(rows, cols, start.shape[1], random_seed=0, **settings)
    model._weights = start.reshape(rows, cols, -1)
    return model


def som() -> Call:
    x, steps = load("x"), whole("epochs") * len(load("x"))
    model = new_map(
        sigma=load("radius").item(),
        sigma_decay_function="linear_decay_to_one",
        learning_rate=0.05,
        decay_function=lambda first, step, last: first + (0.01 - first) * step / last,
    )
    start = model.get_weights().copy()

    def train() -> Any:
        model._weights = start.copy()
        model.train(x, steps, random_order=True)
        return model.get_weights().reshape(-1, x.shape[1])

    return train


def quantization_error() -> Call:
    x, model = load("x"), new_map()
    return lambda: model.quantization_error(x)


def topographic_error() -> Call:
    x, model = load("x"), new_map()
    return lambda: model.topographic_error(x)


def u_matrix() -> Call:
    model = new_map()
    return lambda: model.distance_map("mean")


def silhouette() -> Call:
    x, clusters = load("x"), labels("clusters")
    return lambda: metrics.silhouette_score(x, clusters)


def davies_bouldin() -> Call:
    x, clusters = load("x"), labels("clusters")
    return lambda: metrics.davies_bouldin_score(x, clusters)


def adjusted_rand() -> Call:
    a, b = labels("clusters"), labels("classes")
    return lambda: metrics.adjusted_rand_score(a, b)


def ward() -> Call:
    units, model = load("units"), cluster.AgglomerativeClustering(whole("k"))

    def clusters() -> Any:
        found = model.fit_predict(units)
        firsts = np.unique(found, return_index=True)[1]
        return firsts.argsort().argsort()[found]  # numbered as nnlib does

    return clusters


def cross_validation(jobs: int = 1) -> Call:
    x, y = load("x"), labels("classes")
    network = linear_model.Perceptron(max_iter=whole("epochs"), tol=None)
    model = make_pipeline(StandardScaler(), network)
    return lambda: model_selection.cross_val_score(model, x, y, n_jobs=jobs).mean()


def parallel_cross_validation() -> Call:
    return cross_validation(-1)


def read_csv() -> Call:
    return lambda: pandas.read_csv(folder / "table.csv")


def matrix_product() -> Call:
    side = whole("side")
    a, b, out = np.random.default_rng(0).random((3, side, side), dtype=np.float32)
    return lambda: np.matmul(a, b, out=out)[0, 0]


def main() -> None:
    if task == "versions":
        names = ("scikit-learn", "MiniSom", "pandas", "NumPy")
        print(", ".join(f"{name} {version(name)}" for name in names))
        return
    warnings.simplefilter("ignore")
    call = globals()[task]()
    seconds: list[float] = []
    while len(seconds) < most_calls and sum(seconds) < patience:
        start = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - start)
    save("result", result.sum() if isinstance(result, pandas.DataFrame) else result)
    save("seconds", min(seconds))


if __name__ == "__main__":
    main()
