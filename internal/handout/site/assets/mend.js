// Two things that JupyterLite does otherwise than a Jupyter server.
/* exported joinLines, nameDownloads */

// It names a download by its whole path, which a browser saves as homework_release_week1_week1.ipynb.
// The marker knows a notebook by its own name.
function nameDownloads() {
  const rename = ({ target }) => {
    if (target.matches?.("a[download]")) target.download = target.download.split("/").at(-1);
  };
  document.addEventListener("click", rename, true);
}

// A notebook's file holds an output as a list of lines. JupyterLab's table of contents fails unless that is joined.
function joinLines(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (...request) => {
    const model = await get(...request);
    const cells = (model.type === "notebook" && model.content?.cells) || [];
    for (const { data } of cells.flatMap((cell) => cell.outputs ?? [])) {
      if (Array.isArray(data?.["text/markdown"])) data["text/markdown"] = data["text/markdown"].join("");
      if (Array.isArray(data?.["text/html"])) data["text/html"] = data["text/html"].join("");
    }
    return model;
  };
}
