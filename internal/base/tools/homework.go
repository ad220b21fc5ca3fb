package tools

// The programs that mark homework. Nbgrader's folder holds a JupyterLab with its extensions,
// and nnlab builds on its classes, so no copy on the PATH will do.
var (
	Nbgrader   = Tool{Program: "nbgrader", Package: "nbgrader", Version: "0.9.5", Pinned: true}
	Bubblewrap = Tool{Program: "bwrap", Package: "bubblewrap", Version: "0.11.1", Oldest: "0.8"}
)
