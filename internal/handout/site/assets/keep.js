// A JupyterLite extension that looks after a student's work. site is written by keep.go.
//
// JupyterLite keeps each file that a student saves in the browser's storage, where it hides the published file of the
// same path. TestASiteKeepsAStudentsWork fails if JupyterLite changes what this leans on.
/* global URL, fetch, localStorage, navigator, sessionStorage, site, zip */

const { words, versions } = site;
const fill = (message, text) => message.replace("%s", () => text);
const nameOf = (path) => path.split("/").at(-1);

class Keeper {
  storedFolders = new Set();

  constructor(app, documents, Notification) {
    Object.assign(this, { app, documents, Notification, contents: app.serviceManager.contents });
    this.base = new URL(app.serviceManager.serverSettings.baseUrl, document.baseURI);
    this.contents.fileChanged.connect((_, change) => this.attempt(() => this.onChange(change)));
  }

  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.Notification.error(fill(words.failed, error.message), { autoClose: false });
    }
  }

  // Under this key is the version of a published notebook from which the student's copy began.
  keyOf(path) {
    return `nnlab-keep ${this.base.pathname} ${path}`;
  }

  async onChange({ type, oldValue, newValue }) {
    if (type === "delete" || type === "rename") localStorage.removeItem(this.keyOf(oldValue.path));
    if (type === "delete") this.storedFolders.clear();
    if (!newValue || newValue.type === "directory") return;
    const { path } = newValue;
    await this.storeFoldersOf(path);
    if (Object.hasOwn(versions, path) && !localStorage.getItem(this.keyOf(path))) this.noteVersion(path);
    await this.askForLastingStorage();
  }

  noteVersion(path) {
    localStorage.setItem(this.keyOf(path), versions[path]);
  }

  // A file whose folder is only a published one would be out of reach once the lecturer takes that folder down.
  async storeFoldersOf(path) {
    const folder = path.split("/").slice(0, -1).join("/");
    if (!folder || this.storedFolders.has(folder)) return;
    this.storedFolders.add(folder);
    await this.storeFoldersOf(folder);
    await this.contents.save(folder, { type: "directory" });
  }

  async askForLastingStorage() {
    const asked = this.keyOf("");
    if (sessionStorage.getItem(asked)) return;
    sessionStorage.setItem(asked, "yes");
    if (await navigator.storage?.persist?.()) return;
    const actions = [{ label: words.download, callback: () => this.attempt(() => this.downloadAll()) }];
    this.Notification.info(words.onlyHere, { actions, autoClose: 15000 });
  }

  // The archive has all that the file browser shows, so that each notebook finds its files wherever it is unpacked.
  async downloadAll() {
    const open = [...this.app.shell.widgets("main")].map((widget) => this.documents.contextForWidget(widget));
    for (const context of new Set(open)) if (context?.model.dirty) await context.save();
    const day = new Date().toLocaleDateString("sv"); // which writes the year first
    const link = document.createElement("a");
    link.href = URL.createObjectURL(zip(await this.filesIn("")));
    link.download = `${words.archive} ${day}.zip`;
    link.click();
  }

  async filesIn(folder) {
    const files = [];
    for (const { path, type, last_modified } of (await this.contents.get(folder, { content: true })).content) {
      if (type === "directory") {
        files.push(...(await this.filesIn(path)));
        continue;
      }
      const address = await this.contents.getDownloadUrl(path);
      const response = await fetch(address).catch(() => null);
      if (response?.ok) {
        files.push({ path, bytes: new Uint8Array(await response.arrayBuffer()), modified: new Date(last_modified) });
      } else if (address.startsWith("blob:")) {
        throw new Error(path); // any other is the lecturer's, and the student's own must be saved with no network too
      }
      URL.revokeObjectURL(address);
    }
    return files;
  }

  tellIfNewer(path) {
    const began = localStorage.getItem(this.keyOf(path));
    if (!began || !Object.hasOwn(versions, path) || began === versions[path]) return;
    const actions = [{ label: words.copy, callback: () => this.attempt(() => this.getLecturersCopy(path)) }];
    this.Notification.info(fill(words.newer, nameOf(path)), { actions, autoClose: false });
  }

  async getLecturersCopy(path) {
    const address = new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, this.base);
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const content = await response.json();
    const copy = await this.freePath(fill(words.copyName, path.replace(/\.ipynb$/i, "")));
    await this.contents.save(copy, { type: "notebook", format: "json", content });
    if (localStorage.getItem(this.keyOf(path))) this.noteVersion(path);
    this.documents.openOrReveal(copy, "default", undefined, { mode: "split-right" });
  }

  async freePath(stem) {
    for (let n = 1; ; n++) {
      const path = `${stem}${n > 1 ? ` ${n}` : ""}.ipynb`;
      if (!(await this.contents.get(path, { content: false }).catch(() => null))) return path;
    }
  }
}

// JupyterLite names a download by its whole path, which a browser saves as homework_release_week1_week1.ipynb.
// The marker knows a notebook by its own name.
function nameDownloads() {
  const rename = ({ target }) => {
    if (target.matches?.("a[download]")) target.download = nameOf(target.download);
  };
  document.addEventListener("click", rename, true);
}

function addToTopBar(app, notebooks, keeper, { Widget, ToolbarButton, copyIcon, downloadIcon }) {
  const home = Object.assign(document.createElement("a"), { href: new URL("../index.html", keeper.base) });
  home.append(words.course);
  const copy = new ToolbarButton({
    label: words.copy,
    tooltip: words.beside,
    icon: copyIcon,
    onClick: () => keeper.attempt(() => keeper.getLecturersCopy(notebooks.currentWidget.context.path)),
  });
  const download = new ToolbarButton({
    label: words.download,
    tooltip: words.download,
    icon: downloadIcon,
    onClick: () => keeper.attempt(() => keeper.downloadAll()),
  });
  const widgets = { "nnlab-home": new Widget({ node: home }), "nnlab-copy": copy, "nnlab-download": download };
  for (const [id, widget] of Object.entries(widgets)) {
    app.shell.add(Object.assign(widget, { id }), "top", { rank: 1000 });
  }
  document.head.append(Object.assign(document.createElement("style"), { textContent: site.styles }));

  const showIfPublished = () => copy.setHidden(!Object.hasOwn(versions, notebooks.currentWidget?.context.path));
  notebooks.currentChanged.connect(showIfPublished);
  notebooks.widgetUpdated.connect(showIfPublished); // as after a new name
  showIfPublished();
}

function plugin(lab) {
  return {
    id: "nnlab-keep:plugin",
    description: "Looks after a student's work",
    autoStart: true,
    requires: [lab.IDocumentManager, lab.INotebookTracker],
    activate(app, documents, notebooks) {
      nameDownloads();
      const keeper = new Keeper(app, documents, lab.Notification);
      addToTopBar(app, notebooks, keeper, lab);
      notebooks.forEach((panel) => keeper.tellIfNewer(panel.context.path));
      notebooks.widgetAdded.connect((_, panel) => keeper.tellIfNewer(panel.context.path));
    },
  };
}

// A federated module, as internal/cell/extension/page.js is.
let shared;
const load = async (name) => (await Object.values(shared[name])[0].get())();
(globalThis._JUPYTERLAB ??= {})["nnlab-keep"] = {
  init: (scope) => void (shared = scope),
  async get() {
    const { Notification } = await load("@jupyterlab/apputils");
    const { IDocumentManager } = await load("@jupyterlab/docmanager");
    const { INotebookTracker } = await load("@jupyterlab/notebook");
    const { ToolbarButton, copyIcon, downloadIcon } = await load("@jupyterlab/ui-components");
    const { Widget } = await load("@lumino/widgets");
    const lab = { Notification, IDocumentManager, INotebookTracker, ToolbarButton, copyIcon, downloadIcon, Widget };
    return () => ({ __esModule: true, default: plugin(lab) });
  },
};
