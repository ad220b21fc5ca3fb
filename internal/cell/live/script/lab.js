// Live figures in JupyterLab: a prebuilt extension that draws the marks of nb.Live.
// It gets a cell's program and files from the kernel, whose half is live.go in internal/kernel/front or browser.
//
// This file and lab.css hold all that leans on JupyterLab's inner workings: how a federated module is loaded, the
// tree of widgets above an output, its classes, and how a notebook treats focus and keys. They are written for
// JupyterLab 4. TestLiveFigures in e2e fails if one of them changes.
/* global LiveFigure, bytesOf, fetch, isShortcut, unpack */

const FORM = "text/vnd.nnlab.live";

// The kernel was restarted or shut down before it answered, and has forgotten the cell.
class KernelGone extends Error {}

function ask(kernel, content) {
  const header = {
    msg_type: "live_request",
    msg_id: `live-${Math.random()}`,
    session: kernel.clientId,
    username: kernel.username,
    version: "5.3",
    date: new Date().toISOString(),
  };
  const future = kernel.sendShellMessage(
    { channel: "shell", header, parent_header: {}, metadata: {}, content, buffers: [] },
    true,
    false,
  );
  return new Promise((resolve, reject) => {
    future.done.catch(() => reject(new KernelGone()));
    future.onReply = ({ content: reply }) => {
      if (reply.status === "ok") resolve(reply);
      else reject(new Error(reply.evalue));
      setTimeout(() => future.dispose());
    };
  });
}

function above(widget, test) {
  while (widget && !test(widget)) widget = widget.parent;
  return widget;
}

async function load(widget) {
  const id = above(widget, (w) => w.model?.sharedModel?.getId)?.model.sharedModel.getId();
  const context = above(widget, (w) => w.sessionContext)?.sessionContext;
  await context?.ready;
  if (!id || !context?.session?.kernel) return null;
  const { cell, program, folder } = await ask(context.session.kernel, { cell: id }).catch((error) => {
    if (error instanceof KernelGone) return {};
    throw error;
  });
  const file = async (name) => {
    const { bytes, names } = await ask(context.session.kernel, { folder, file: name });
    return names ? { names } : { bytes: bytesOf(bytes ?? "") };
  };
  return cell && { ...cell, runtime: program.runtime, wasm: await wasmOf(program), file };
}

// A site's kernel has built the program in this very page, and only says where it lies.
async function wasmOf({ wasm, address }) {
  if (wasm) return unpack(wasm).arrayBuffer();
  const bytes = await (await fetch(address)).arrayBuffer();
  URL.revokeObjectURL(address);
  return bytes;
}

// Reports whether a key works the control that has the focus. All others are JupyterLab's.
function worksControl(event) {
  if (event.defaultPrevented) return true;
  if (isShortcut(event)) return false;
  if (event.key === "Enter") return !event.shiftKey;
  const findsOption = event.target.matches("select") && event.key.length === 1;
  return findsOption || /^(Arrow.*|Page.*|Home|End| )$/.test(event.key);
}

function extension(Widget) {
  class Mark extends Widget {
    constructor({ latexTypesetter }) {
      super();
      // The notebook would answer a press by taking the focus from the control. It still sees the focus come,
      // and makes this cell the active one, which is the one that Shift+Enter runs.
      this.node.addEventListener("mousedown", (event) => {
        if (event.target.closest(".nnlab-controls, .nnlab-foot, .nnlab-layer")) event.stopPropagation();
      });
      this.node.addEventListener("keydown", (event) => {
        if (event.key === "Escape") this.node.closest(".jp-Cell")?.focus({ preventScroll: true });
        else if (worksControl(event)) event.stopPropagation();
      });
      this.typeset = async (formula) => {
        const { tex, display } = formula.dataset;
        formula.textContent = display === "true" ? `$$${tex}$$` : `\\(${tex}\\)`;
        await latexTypesetter.typeset(formula);
      };
    }

    async renderModel(model) {
      const mark = JSON.parse(model.data[FORM]);
      this.addClass(mark.settings ? "jp-RenderedHTMLCommon" : "nnlab-live-start");
      this.figure?.close();
      await null; // JupyterLab attaches this widget once it has begun to render, and only then can the still be found
      const page = { still: () => this.still(), load: () => load(this), typeset: this.typeset };
      if (mark.settings) this.figure = new LiveFigure(this.node, mark, page);
    }

    still() {
      const outputs = [];
      let at = this.node.closest(".jp-OutputArea-child");
      while ((at = at?.previousElementSibling) && !at.querySelector(".nnlab-live-start")) outputs.unshift(at);
      return outputs;
    }

    dispose() {
      this.figure?.close();
      super.dispose();
    }
  }
  const rendererFactory = { safe: true, mimeTypes: [FORM], createRenderer: (options) => new Mark(options) };
  return { id: "nnlab-live:marks", description: "Live figures", rank: 0, dataType: "string", rendererFactory };
}

// This is all that JupyterLab asks of a federated module, so no bundler is needed.
let shared;
(globalThis._JUPYTERLAB ??= {})["nnlab-live"] = {
  init: (scope) => void (shared = scope),
  async get() {
    const { Widget } = (await Object.values(shared["@lumino/widgets"])[0].get())();
    return () => ({ __esModule: true, default: extension(Widget) });
  },
};
