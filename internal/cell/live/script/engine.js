// Keeps the worker of one figure, and gives it the newest move.
/* global texts */
/* exported Engine, bytesOf, unpack */

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const unpack = (base64) =>
  new Response(new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("gzip")));

class Engine {
  static running = new Set(); // the one that was last used comes last
  static MOST_RUNNING = 4; // each holds tens of megabytes, and a book may be read on a phone

  // program is {wasm, runtime, env, args, file(name)}. show(frame) gets each drawing, and the next waits for it.
  constructor(program, show) {
    Object.assign(this, { program, show });
  }

  move(values) {
    this.wanted = JSON.stringify(values);
    Engine.running.delete(this);
    Engine.running.add(this);
    if (Engine.running.size > Engine.MOST_RUNNING) [...Engine.running].find((other) => other.idle)?.stop();
    this.advance();
  }

  get idle() {
    return !this.wanted && !this.drawing;
  }

  advance() {
    clearTimeout(this.timer);
    if (!this.wanted || this.showing) return;
    if (!this.worker) return this.start();
    if (!this.ready) return;
    if (this.drawing) {
      // Go cannot be interrupted here. A new worker costs a start, so a drawing gets that long to finish.
      const left = this.drawing + this.patience - performance.now();
      this.timer = setTimeout(() => this.start(), left);
      return;
    }
    this.worker.postMessage({ move: this.wanted });
    this.wanted = null;
    this.drawing = performance.now();
  }

  start() {
    this.stop();
    Engine.running.add(this);
    const { wasm, runtime, env, args } = this.program;
    const began = performance.now();
    this.address ??= URL.createObjectURL(new Blob([runtime, "\n", texts.worker], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(this.address));
    const end = (error) => {
      if (!this.ready) this.wanted = null; // it would only fail again
      this.stop();
      this.deliver({ outputs: [], controls: [], error });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) end(event.message ?? "the browser did not start the worker");
    };
    worker.onmessage = async ({ data }) => {
      if (worker !== this.worker) return;
      if (data.file) {
        worker.postMessage({ id: data.id, found: await this.program.file(data.file).catch(() => null) });
      } else if (data.words) {
        Object.assign(this, { words: data.words, ready: true, patience: Math.max(1000, performance.now() - began) });
        this.advance();
      } else if (data.frame) {
        this.deliver(data.frame);
      } else {
        end(data.ended);
      }
    };
    worker.postMessage({ wasm, env, args });
  }

  async deliver(frame) {
    clearTimeout(this.timer);
    this.drawing = 0;
    this.showing = true;
    try {
      await this.show(frame);
    } finally {
      this.showing = false;
      this.advance();
    }
  }

  stop() {
    clearTimeout(this.timer);
    this.worker?.terminate();
    Object.assign(this, { worker: null, ready: false, drawing: 0 });
    Engine.running.delete(this);
  }
}
