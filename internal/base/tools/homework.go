package tools

// Nbgrader marks homework. Its folder also holds a JupyterLab with its extensions. nnlab overrides methods of
// nbgrader and of the three packages beneath it, so their versions are capped and no copy on the PATH will do.
var Nbgrader = Tool{
	Program: "nbgrader", Package: "nbgrader", Version: "0.9.5", Pinned: true,
	With: []string{"nbclient<0.12", "nbconvert<8", "jupyter_client<9"},
}

// Bubblewrap is the sandbox in which students' code runs.
var Bubblewrap = Tool{Program: "bwrap", Package: "bubblewrap", Version: "0.11.1", Oldest: "0.8"}
