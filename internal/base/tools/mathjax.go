package tools

// The programs that draw a handout's formulas. This MathJax is the one in JupyterLab;
// its program prints the folder of its scripts.
var (
	MathJax = Tool{Program: "mathjax-path", Package: "mathjax", Version: "3.2.2"}
	Node    = Tool{Program: "node", Package: "nodejs", Version: "24.16.0", Oldest: "18"}
)
