package tools

// JupyterLite is the JupyterLab that needs no server. A site's kernel leans on its inner workings.
var JupyterLite = Tool{
	Program: "jupyter-lite", Package: "jupyterlite-core", Version: "0.7.4", Pip: true, Pinned: true,
}
