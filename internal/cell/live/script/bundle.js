// Live figures on a page that has no kernel. Their programs and files are parts of a bundle: see internal/handout.
/* global LiveFigure, MathJax, bundle, make, openPart */

function once(work) {
  let result;
  return () => (result ??= work());
}

const wasms = bundle.programs.map((program) => once(async () => (await openPart(program.wasm)).arrayBuffer()));

const mathJax = once(async () => {
  globalThis.MathJax = {
    startup: { typeset: false },
    svg: { fontCache: "none" },
    options: { enableMenu: false, enableAssistiveMml: false },
  };
  // The page's policy lets this script run, by its hash.
  document.head.append(make("script", { text: await (await openPart(bundle.mathJax)).text() }));
  await MathJax.startup.promise;
});

async function typeset(formula) {
  await mathJax();
  const display = formula.dataset.display === "true";
  Object.assign(formula, {
    className: display ? "formula displayed scroll" : "formula",
    role: "math",
    ariaLabel: formula.dataset.tex,
  });
  formula.append(MathJax.tex2svg(formula.dataset.tex, { display }).querySelector("svg"));
}

// files gives, by its name, the place of each file's content in the bundle.
async function find(files, name) {
  if (Object.hasOwn(files, name))
    return { bytes: new Uint8Array(await (await openPart(bundle.contents[files[name]])).arrayBuffer()) };
  const prefix = name === "." ? "" : `${name}/`;
  const below = Object.keys(files)
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length).split("/")[0]);
  return below.length || name === "."
    ? { names: [...new Set(below)].filter((entry) => entry && entry !== "..") }
    : null;
}

for (const root of document.querySelectorAll("[data-live-cell]")) {
  const cell = bundle.cells[root.dataset.liveCell];
  if (!cell) continue; // it does not build for the browser
  const still = [];
  for (let at = root.previousElementSibling; at && !at.matches(".nnlab-live-start"); at = at.previousElementSibling)
    still.unshift(at);
  const { runtime } = bundle.programs[cell.program];
  const load = async () => ({
    ...cell,
    wasm: await wasms[cell.program](),
    runtime,
    file: (name) => find(cell.files, name),
  });
  const page = { still: () => still, load, typeset: bundle.mathJax && typeset, printed: true };
  new LiveFigure(root, JSON.parse(root.dataset.liveMark), page);
}
