// Builds the programs of all the page's notebooks. A job is the JSON of a Job of internal/kernel/browser.
/* global connect, site */
/* exported Builder, startWorker */

const addresses = {};

// Starts one of site.workers, which may call the functions.
function startWorker(name, functions) {
  addresses[name] ??= URL.createObjectURL(new Blob([site.runtime, site.workers[name]], { type: "text/javascript" }));
  const worker = new Worker(addresses[name]);
  return { call: connect(worker, functions), end: () => worker.terminate() };
}

// Returns what make has promised for a key. A promise that fails is forgotten, so that the next call tries again.
function once(promises, key, make) {
  if (!promises.has(key)) {
    promises.set(key, make());
    promises.get(key).catch(() => promises.delete(key));
  }
  return promises.get(key);
}

function archivesOf(job) {
  const { types, code } = JSON.parse(job);
  return [...Object.values(types), ...Object.values(code)];
}

class Builder {
  static MOST_PROGRAMS = 4; // each takes tens of megabytes

  modules = new Map();
  archives = new Map(); // those that the tools have, or soon will
  programs = new Map(); // by job; the one that was last wanted comes last

  constructor(downloads) {
    this.downloads = downloads;
    this.tools = startWorker("tools", {});
  }

  module(name) {
    return once(this.modules, name, async () => WebAssembly.compile(await this.downloads.bytes(name)));
  }

  // Gets the tools and the archives, and returns the tools.
  async fetch(archives) {
    const tools = [this.module(site.compiler), this.module(site.linker)];
    const keep = async (name) => this.tools.call("keep", name, await this.downloads.bytes(name));
    await Promise.all([...tools, ...archives.map((name) => once(this.archives, name, () => keep(name)))]);
    return Promise.all(tools);
  }

  // Promises the tools' refusal, or else the program as a blob and as a module.
  build(job) {
    const program = once(this.programs, job, async () => {
      const { refusal, wasm } = await this.tools.call("build", JSON.parse(job), ...(await this.fetch(archivesOf(job))));
      return { refusal, wasm, module: wasm && (await WebAssembly.compile(await wasm.arrayBuffer())) };
    });
    this.programs.delete(job);
    this.programs.set(job, program);
    if (this.programs.size > Builder.MOST_PROGRAMS) this.programs.delete(this.programs.keys().next().value);
    return program;
  }

  buildAhead(job) {
    if (archivesOf(job).every((name) => this.archives.has(name))) this.build(job);
  }
}
