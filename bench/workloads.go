package main

import (
	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

var targets = []workload{
	{"K-means, 20 iterations, 200,000×32, K 64", kMeans(200_000, 32, 64, apart)},
	{"K-means, 20 iterations, 1,000,000×2, K 16", kMeans(1_000_000, 2, 16, apart)},
	{"K-means, 20 iterations, 20,000×784, K 10", kMeans(20_000, 784, 10, apart)},
	{"Recall, 200,000×32 against 256 units", recall(200_000, 32, 256)},
	{"Perceptron, 10 shuffled epochs, 200,000×100", perceptron(200_000, 100, 2, true)},
	{"SOM, 50,000 steps, 10×10, 2 columns, Gaussian", onlineMap(nnlib.SOM{Rows: 10, Cols: 10}, 2)},
	{"SOM, 50,000 steps, 20×20, 64 columns, Gaussian", onlineMap(nnlib.SOM{Rows: 20, Cols: 20}, 64)},
	{"SOM, 50,000 steps, 20×20, 64 columns, bubble",
		onlineMap(nnlib.SOM{Rows: 20, Cols: 20, Neighborhood: nnlib.Bubble}, 64)},
	{"Batch SOM, 10 epochs, 30×30, 20,000×64", batchMap(nnlib.BatchSOM{Rows: 30, Cols: 30}, 20_000, 64)},
	{"LVQ1, 500,000 steps, 200 units, 32 columns", lvq(nnlib.LVQ1, 50_000, 32, 200)},
}

var otherShapes = []workload{
	{"K-means, one cloud, 200,000×32, K 64", kMeans(200_000, 32, 64, oneCloud)},
	{"K-means, one cloud, 1,000,000×2, K 16", kMeans(1_000_000, 2, 16, oneCloud)},
	{"K-means, one cloud, 20,000×784, K 10", kMeans(20_000, 784, 10, oneCloud)},
	{"K-means, one cloud, 50,021×200, K 2", kMeans(50_021, 200, 2, oneCloud)},
	{"K-means, overlapping, 100,003×13, K 37", kMeans(100_003, 13, 37, overlapping)},
	{"K-means, overlapping, 300,007×5, K 3", kMeans(300_007, 5, 3, overlapping)},
	{"K-means, overlapping, 10,007×101, K 301", kMeans(10_007, 101, 301, overlapping)},
	{"K-means, overlapping, 1,797×61, K 11", kMeans(1797, 61, 11, overlapping)},
	{"K-means from k-means++, 100,003×29, K 50", kMeansPlusPlus(100_003, 29, 50)},
	{"K-means from k-means++, 10,007×500, K 12", kMeansPlusPlus(10_007, 500, 12)},
	{"Recall, 100,003×50 against 3 units", recall(100_003, 50, 3)},
	{"Recall, 500,009×3 against 7 units", recall(500_009, 3, 7)},
	{"Recall, 10,007×333 against 45 units", recall(10_007, 333, 45)},
	{"Perceptron, listed order, 200,000×100", perceptron(200_000, 100, 2, false)},
	{"Perceptron, shuffled, 100,003×5", perceptron(100_003, 5, 2, true)},
	{"Perceptron, shuffled, 50,021×37, 7 classes", perceptron(50_021, 37, 7, true)},
	{"Perceptron, shuffled, 10,007×784, 10 classes", perceptron(10_007, 784, 10, true)},
	{"Perceptron, shuffled, 30,011×45, 15 classes", perceptron(30_011, 45, 15, true)},
	{"Perceptron, shuffled, 20,011×20, 26 classes", perceptron(20_011, 20, 26, true)},
	{"Perceptron's recall, 500,009×4", perceptronRecall(500_009, 4, 2)},
	{"Perceptron's recall, 200,000×100", perceptronRecall(200_000, 100, 2)},
	{"Perceptron's recall, 20,000×784, 10 classes", perceptronRecall(20_000, 784, 10)},
	{"SOM, 13×7 hexagons, 11 columns, Gaussian", onlineMap(nnlib.SOM{Rows: 13, Cols: 7, Hex: true}, 11)},
	{"SOM, 9×11, 3 columns, bubble", onlineMap(nnlib.SOM{Rows: 9, Cols: 11, Neighborhood: nnlib.Bubble}, 3)},
	{"Batch SOM, 17×11, 30,011×7, bubble",
		batchMap(nnlib.BatchSOM{Rows: 17, Cols: 11, Neighborhood: nnlib.Bubble}, 30_011, 7)},
	{"LVQ1, 500,090 steps, 21 units, 5 columns", lvq(nnlib.LVQ1, 50_009, 5, 21)},
}

var otherNetworks = []workload{
	{"SOM with gaps, 10×10, 8 columns", mapWithGaps(10, 8)},
	{"SOM with gaps, 20×20, 64 columns", mapWithGaps(20, 64)},
	{"Batch SOM with gaps, 15×15, 20,011×24", batchMapWithGaps(15, 20_011, 24)},
	{"Recall with gaps, 50,021×24 against 225 units", recallWithGaps(15, 50_021, 24)},
	{"LVQ2.1, 100,070 steps, 75 units, 19 columns", lvq(nnlib.LVQ21, 10_007, 19, 75)},
	{"LVQ3, the same", lvq(nnlib.LVQ3, 10_007, 19, 75)},
	{"OLVQ1, the same", lvq(nnlib.OLVQ1, 10_007, 19, 75)},
	{"Competitive, 200,000 steps, 50 units, 24 columns", competitive(nnlib.Competitive{})},
	{"Competitive, the same, cosine", competitive(nnlib.Competitive{Metric: nnlib.Cosine})},
	{"Competitive, the same, inner product", competitive(nnlib.Competitive{Metric: nnlib.Dot})},
	{"Competitive, the same, Manhattan", competitive(nnlib.Competitive{Metric: nnlib.Manhattan})},
	{"Competitive, the same, conscience",
		competitive(nnlib.Competitive{Conscience: nnlib.Conscience{Rate: 0.001, Strength: 500}})},
	{"Competitive, the same, as a `Custom` rule", customRule()},
	{"ART 1, 2 epochs, 10,000×200", art1(10_000, 200, 0.7)},
	{"Fuzzy ART, 2 epochs, 20,000×16", fuzzyART(20_000, 16, 0.75)},
}

var measures = []workload{
	{"Silhouette, 10,000×16", silhouette(10_000, 16, 10)},
	{"Silhouette, 2,003×301", silhouette(2003, 301, 10)},
	{"Silhouette, 3,001×784", silhouette(3001, 784, 10)},
	{"Silhouette, 8,009×8, 400 clusters", silhouette(8009, 8, 400)},
	{"Silhouette, 150×4", silhouette(150, 4, 10)},
	{"Davies-Bouldin, 200,000×16", daviesBouldin(200_000, 16)},
	{"Adjusted Rand index, 1,000,000 rows", adjustedRand(1_000_000)},
	{"Quantization error, 20×20, 50,000×32", mapError("quantization_error", (*nnlib.SOMModel).QuantizationError)},
	{"Topographic error, 20×20, 50,000×32", mapError("topographic_error", (*nnlib.SOMModel).TopographicError)},
	{"U-matrix, 60×60, 32 columns", uMatrix(60, 32)},
	{"Ward, 100 units, 4 columns", ward(10, 4)},
	{"Ward, 2,500 units, 64 columns", ward(50, 64)},
	{"Cross-validation of a perceptron, 150×4", crossValidation(150, 4, 3)},
	{"Cross-validation of a perceptron, 50,021×20", crossValidation(50_021, 20, 3)},
	{"`frame.Read`, 1,000,000×10", readCSV(1_000_000, 10)},
}

var unrivalled = []workload{
	{"Perceptron on AND", fit(nnlib.Perceptron{}.Fit, data.AND)},
	{"Competitive on six points, K 2", fit(nnlib.Competitive{K: 2}.Fit, data.SixPoints)},
	{"K-means on ten points, K 2, 10 starts", fit(nnlib.KMeans{K: 2}.Fit, data.TenPoints)},
	{"LVQ on ten points, K 2", fit(nnlib.LVQ{K: 2}.Fit, data.TenPoints)},
	{"ART 1 on the four letters", fit(nnlib.ART1{Vigilance: 0.7}.Fit, data.Letters)},
	{"K-means on iris, K 3, 10 starts", fit(nnlib.KMeans{K: 3}.Fit, data.Iris)},
	{"K-means on digits, K 10, 10 starts", fit(nnlib.KMeans{K: 10}.Fit, data.Digits)},
	{"SOM on iris, 10×10", fit(nnlib.SOM{Rows: 10, Cols: 10}.Fit, data.Iris)},
	{"Batch SOM on digits, 20×20", fit(nnlib.BatchSOM{Rows: 20, Cols: 20}.Fit, data.Digits)},
	{"DSOM on iris, 7×7", fit(nnlib.DSOM{Rows: 7, Cols: 7}.Fit, data.Iris)},
	{"DSOM on digits, 12×12", fit(nnlib.DSOM{Rows: 12, Cols: 12}.Fit, data.Digits)},
	{"Sanger's rule on iris, K 2", fit(nnlib.Hebbian{K: 2}.Fit, data.Iris)},
	{"Sanger's rule on digits, K 8", fit(nnlib.Hebbian{K: 8}.Fit, data.Digits)},
	{"ART 2 on iris", fit(nnlib.ART2{Vigilance: 0.99}.Fit, data.Iris)},
	{"ART 2 on digits", fit(nnlib.ART2{Vigilance: 0.98}.Fit, data.Digits)},
	{"Fuzzy ARTMAP, 20,000×16, 50 classes", fit(nnlib.FuzzyARTMAP{Vigilance: 0.75}.Fit, func() *nnlib.Dataset {
		return inUnitCube(20_000, 16, 50)
	})},
}
