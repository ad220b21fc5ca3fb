// A live figure on a page. It takes the place of its still once it has a first drawing.
/* global Engine, button, make, makers, texts */
/* exported LiveFigure */

document.head.append(make("style", {}, texts.styles));

class LiveFigure {
  values = {}; // those that the reader has set
  controls = new Map();
  views = []; // of the outputs

  // mark is what nb.Live says of the still. The page gives:
  //   still(): the still's elements      load(): the program for an Engine, or null if the cell has not run
  //   typeset(element): draws the formula that an element names, if the page can
  constructor(root, mark, page) {
    Object.assign(this, { root, mark, page });
    this.line = make("p", { className: "nnlab-line" }, mark.settings);
    root.classList.add("nnlab-live");
    root.dataset.lmSuppressShortcuts = "true"; // the keys are the controls', not JupyterLab's
    root.replaceChildren(this.line);
    this.watcher = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.begin(), { rootMargin: "600px" });
    for (const element of [root, ...page.still()]) this.watcher.observe(element);
  }

  say(...texts) {
    this.line.textContent = [this.mark.settings, ...texts].join("\n");
  }

  async begin() {
    this.watcher.disconnect();
    this.say(this.mark.loading);
    try {
      const program = await this.page.load();
      if (!program || this.closed) return this.say(this.mark.notRun);
      const env = { ...program.env, ...this.mark.env, NNLAB_LIVE_CELL: String(program.place) };
      this.engine = new Engine({ ...program, env }, (frame) => this.show(frame));
      this.engine.move(this.values);
    } catch (error) {
      this.say(this.mark.failed, error.message);
    }
  }

  close() {
    this.closed = true;
    this.watcher.disconnect();
    this.engine?.stop();
    for (const control of this.controls.values()) control.pause?.();
  }

  move() {
    this.root.ariaBusy = true;
    this.slow ??= setTimeout(() => this.status.replaceChildren(this.engine.words.working), 400);
    this.engine.move(this.values);
  }

  open() {
    const reset = button(this.engine.words.reset, () => {
      for (const control of this.controls.values()) control.pause?.();
      this.values = {};
      this.move();
    });
    this.panel = make("div", { className: "nnlab-controls" });
    this.status = make("span", { role: "status" });
    this.outputs = make("div", { className: "nnlab-outputs" });
    // The message goes under the outputs: above them it would push a dragged point away.
    this.error = make("p", { className: "nnlab-error", role: "alert", hidden: true });
    this.backstage = make("div", { className: "nnlab-backstage", inert: true });
    const foot = make("div", { className: "nnlab-foot" }, reset, this.status);
    this.root.prepend(make("div", { className: "nnlab-stage" }, this.panel, foot, this.outputs, this.error, this.backstage));
    this.numbers = this.page.still().flatMap((element) => [...element.querySelectorAll("figcaption > strong:first-child")]);
  }

  async show({ outputs, controls, error }) {
    if (!this.panel && error) {
      this.engine.stop();
      return this.say(this.mark.failed, error);
    }
    if (!this.panel) this.open();
    try {
      if (!error) await this.showOutputs(outputs);
    } catch (failure) {
      error = failure.message;
    }
    this.showControls(controls, Boolean(error));
    Object.assign(this.error, { textContent: error, hidden: !error });
    this.outputs.classList.toggle("nnlab-stale", Boolean(error));

    if (!this.root.classList.contains("nnlab-running")) {
      this.root.classList.add("nnlab-running");
      for (const element of this.page.still()) element.classList.add("nnlab-still");
      this.say();
    }
    clearTimeout(this.slow);
    this.slow = null;
    this.status.replaceChildren();
    if (this.engine.wanted) return this.move();
    this.root.ariaBusy = false;
    for (const control of this.controls.values()) control.tick?.();
  }

  // After an error the controls that the function did not reach stay, so that the move can be taken back.
  showControls(described, failed) {
    const keys = described.map(({ kind, name }) => `${kind} ${name}`);
    for (const [key, control] of this.controls) {
      if (failed || keys.includes(key)) continue;
      control.pause?.();
      control.remove?.();
      control.node.remove();
      this.controls.delete(key);
    }
    described.forEach((description, i) => {
      const key = keys[i];
      const isNew = !this.controls.has(key);
      const set = (value) => {
        this.values[key] = value;
        this.move();
      };
      if (isNew) this.controls.set(key, makers[description.kind](description, { words: this.engine.words, set }));
      const control = this.controls.get(key);
      if (isNew) this.panel.insertBefore(control.node, this.panel.children[i]);
      if (isNew || !this.engine.wanted) control.update(description); // or it would undo a newer move
    });
    const pictures = this.views.filter((view) => view.area);
    for (const control of this.controls.values()) control.place?.(pictures);
  }

  // Each output is made out of sight, so that nothing flickers. A picture's holder stays, as a point may be held on it.
  async showOutputs(outputs) {
    let pictures = 0;
    const nodes = await Promise.all(outputs.map((output, i) => {
      const same = output.svg === undefined && !output.png && JSON.stringify(output) === this.views[i]?.key;
      return same ? this.views[i].node : this.render(output);
    }));
    const old = this.views.filter((view) => view.holder);
    this.views = outputs.map((output, i) => {
      if (!output.svg && !output.png) return { node: nodes[i], key: JSON.stringify(output) };
      const view = old[pictures] ?? { holder: make("div", { className: "nnlab-picture" }, make("img")), caption: make("figcaption") };
      view.node ??= make("figure", {}, view.holder, view.caption);
      URL.revokeObjectURL(view.holder.firstChild.src);
      view.holder.firstChild.replaceWith(nodes[i]);
      const number = this.numbers[pictures++]?.cloneNode(true);
      view.caption.replaceChildren(...(number ? [number, output.titled ? "" : ` ${nodes[i].alt}`] : []));
      return Object.assign(view, { area: output.area && JSON.parse(output.area) });
    });
    for (const node of [...this.outputs.children]) if (!this.views.some((view) => view.node === node)) node.remove();
    this.views.forEach(({ node }, i) => this.outputs.children[i] === node || this.outputs.insertBefore(node, this.outputs.children[i]));
  }

  async render({ text, svg, png, html, worked }) {
    if (svg || png) {
      const src = URL.createObjectURL(new Blob([svg ?? png], { type: svg ? "image/svg+xml" : "image/png" }));
      const image = make("img", { src, alt: text.replace(/^[^:：]*[:：]\s*/, ""), draggable: false });
      await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: () => reject(new Error(text)) }));
      return image;
    }
    const plain = make("pre", { className: "output" }, text.replace(/\n$/, ""));
    if (!html && !worked) return plain;
    // Unlike innerHTML, this lets an animation's player run.
    const node = make("div", { className: html ? "scroll values" : "worked" }, document.createRange().createContextualFragment(html ?? worked));
    const formulas = [...node.querySelectorAll("[data-tex]")];
    if (!formulas.length) return node;
    if (!this.page.typeset) return plain;
    this.backstage.append(node);
    for (const formula of formulas) await this.page.typeset(formula);
    return node;
  }
}
