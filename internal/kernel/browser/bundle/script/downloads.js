// The kernel's files, which are gzipped and named by their content, and the line that shows them coming.
/* global site */
/* exported Downloads, Notice */

// A line at the foot of the page. say(name) gives one of site.words in the language of the notebook in front.
class Notice {
  constructor(say) {
    this.say = say;
    this.text = document.createElement("span");
    this.bar = document.createElement("progress");
    this.node = Object.assign(document.createElement("div"), { className: "nnlab-notice", role: "status" });
    this.node.hidden = true;
    this.node.append(this.text, this.bar);
    document.body.append(this.node);
  }

  progress(done, total) {
    if (this.failed) return;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    this.text.textContent = `${this.say("downloading")} ${megabytes(done)} / ${megabytes(total)} MB`;
    Object.assign(this.bar, { max: total || 1, value: done, hidden: false });
    this.node.hidden = total === 0;
  }

  // A failure stays until a new kernel starts.
  clear() {
    if (this.failed) this.node.hidden = true;
    this.failed = false;
  }

  fail(cause) {
    this.failed = true;
    this.text.textContent = `${this.say("broken")} (${cause})`;
    this.bar.hidden = true;
    this.node.hidden = false;
  }
}

class Downloads {
  done = 0; // bytes, of the downloads since there last were none
  total = 0;
  running = 0;

  constructor(folder, notice) {
    this.folder = new URL(folder, document.baseURI).href;
    this.notice = notice;
    this.cache = this.openCache().catch(() => null); // a page that is not secure has none, and relies on HTTP's
  }

  // Drops what an earlier publication had, and this one has not.
  async openCache() {
    const cache = await caches.open(`nnlab ${this.folder}`);
    for (const request of await cache.keys()) {
      if (!site.sizes[request.url.slice(this.folder.length)]) await cache.delete(request);
    }
    return cache;
  }

  async bytes(name) {
    const cache = await this.cache;
    const kept = await cache?.match(this.folder + name);
    const packed = await (kept?.blob() ?? this.fetch(name));
    const unpacked = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    // It is kept only now that it is known to be whole. A full disk only costs another download.
    if (!kept) await cache?.put(this.folder + name, new Response(packed)).catch(() => {});
    return new Uint8Array(unpacked);
  }

  async fetch(name) {
    this.running++;
    this.total += site.sizes[name];
    try {
      const response = await fetch(this.folder + name, { cache: (await this.cache) ? "no-store" : "default" });
      if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
      const pieces = [];
      const reader = response.body.getReader();
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        pieces.push(piece.value);
        this.done += piece.value.length;
        this.notice.progress(this.done, this.total);
      }
      return new Blob(pieces);
    } finally {
      if (--this.running === 0) Object.assign(this, { done: 0, total: 0 });
      this.notice.progress(this.done, this.total);
    }
  }
}
