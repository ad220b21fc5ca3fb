// A live figure on a page. It takes the place of its still once it has a first drawing.
/* global Engine, button, make, makers, texts */
/* exported LiveFigure */

document.head.append(make("style", {}, texts.styles));

const idOf = ({ kind, name }) => `${kind} ${name}`;

// The library of an older course sends no key.
const keyOf = (description) => description.key ?? idOf(description);

// Returns what tells a reader which data a figure shows: the option of a menu, or the start of points or pixels.
const subjectOf = (description) => (description.kind === "choice" ? description.value : keyOf(description));

// The plain form of a picture is "Figure: " or "Animation: " and its caption.
const captionOf = ({ text }) => text.replace(/^[^:：]*[:：]\s*/, "");

class LiveFigure {
  values = {}; // those that the reader has set, by their controls' keys
  controls = new Map(); // by their ids
  subjects = new Map(); // of the controls when the outputs were drawn, by their ids
  views = []; // of the outputs

  // mark is what nb.Live says of the still. The page gives:
  //   still(): the still's elements
  //   load(): the program for an Engine, or null if the cell must be run first
  //   typeset(element): draws the formula that an element names, if the page can
  //   printed: true if it sets captions under figures, and has no editor in which to find a line of code
  constructor(root, mark, page) {
    Object.assign(this, { root, mark, page });
    this.line = make("p", { className: "nnlab-line" }, mark.settings);
    root.classList.add("nnlab-live");
    root.replaceChildren(this.line);
    const onApproach = (entries) => entries.some((entry) => entry.isIntersecting) && this.begin();
    this.watcher = new IntersectionObserver(onApproach, { rootMargin: "600px" });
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
    this.offscreen = make("div", { className: "nnlab-offscreen", inert: true });
    const foot = make("div", { className: "nnlab-foot" }, reset, this.status);
    this.root.prepend(
      make("div", { className: "nnlab-stage" }, this.panel, foot, this.outputs, this.error, this.offscreen),
    );
    // What is drawn takes over the numbers of the still, such as "Figure 3."
    const numbersIn = (caption) =>
      this.page.still().flatMap((element) => [...element.querySelectorAll(`${caption} > strong:first-child`)]);
    this.numbers = { figures: numbersIn("figcaption"), tables: numbersIn("caption") };
  }

  async show({ outputs, controls, error, line }) {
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
    this.showError(error, line, controls);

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

  // After an error the last outputs stay, faded, so that a point can be dragged back. They go if they show other data.
  showError(error, line, described) {
    if (!error) this.subjects = new Map(described.map((each) => [idOf(each), subjectOf(each)]));
    const changed = (each) => this.subjects.has(idOf(each)) && this.subjects.get(idOf(each)) !== subjectOf(each);
    this.outputs.classList.toggle("nnlab-stale", Boolean(error));
    this.outputs.classList.toggle("nnlab-other-data", described.some(changed));
    const cause = make("small", {}, line && !this.page.printed ? `line ${line}: ${error}` : error);
    this.error.replaceChildren(...(error ? [this.engine.words.undrawn ?? "", cause] : []));
    this.error.hidden = !error;
  }

  // After an error the controls that the function did not reach stay, so that the move can be taken back.
  showControls(described, failed) {
    const ids = described.map(idOf);
    for (const [id, control] of this.controls) {
      if (failed || ids.includes(id)) continue;
      control.pause?.();
      control.remove?.();
      control.node.remove();
      this.controls.delete(id);
    }
    described.forEach((description, i) => {
      const control = this.controls.get(ids[i]) ?? this.addControl(description, i);
      // While a newer move waits, an update would undo it. That move is void if the control has other data now.
      if (control.key !== keyOf(description) || !this.engine.wanted) control.update(description);
      control.key = keyOf(description);
    });
    const pictures = this.views.filter((view) => view.area);
    for (const [id, control] of this.controls) {
      control.place?.(pictures, failed ? null : described[ids.indexOf(id)].placement);
    }
  }

  addControl(description, position) {
    const set = (value) => {
      this.values[control.key] = value;
      this.move();
    };
    const control = makers[description.kind](description, { words: this.engine.words, set });
    this.controls.set(idOf(description), control);
    this.panel.insertBefore(control.node, this.panel.children[position]);
    return control;
  }

  // Each output is made out of sight, so that nothing flickers. A picture's holder stays, as a point may be held on it.
  async showOutputs(outputs) {
    const isPicture = (output) => output.svg || output.png;
    const nodes = await Promise.all(
      outputs.map((output, i) => {
        const same = !isPicture(output) && JSON.stringify(output) === this.views[i]?.key;
        return same ? this.views[i].node : this.render(output);
      }),
    );
    const oldPictures = this.views.filter((view) => view.holder);
    this.views = outputs.map((output, i) => {
      if (!isPicture(output)) return { node: nodes[i], key: JSON.stringify(output) };
      const view = oldPictures.shift() ?? { holder: make("div", { className: "nnlab-picture" }, make("img")) };
      view.node ??= make("figure", {}, view.holder, make("figcaption"));
      URL.revokeObjectURL(view.holder.firstChild.src);
      view.holder.firstChild.replaceWith(nodes[i]);
      return Object.assign(view, { area: output.area && JSON.parse(output.area) });
    });
    for (const node of [...this.outputs.children]) if (!this.views.some((view) => view.node === node)) node.remove();
    for (const [i, { node }] of this.views.entries()) {
      if (this.outputs.children[i] !== node) this.outputs.insertBefore(node, this.outputs.children[i]);
    }
    if (this.page.printed) this.showCaptions(outputs);
  }

  showCaptions(outputs) {
    const figures = [...this.numbers.figures];
    const tables = [...this.numbers.tables];
    const numbered = (numbers, text) => (numbers.length ? [numbers.shift().cloneNode(true), " ", text] : [text]);
    this.views.forEach(({ node }, i) => {
      const text = outputs[i].titled ? "" : captionOf(outputs[i]); // a title is in the picture already
      node.querySelector(":scope > figcaption")?.replaceChildren(...numbered(figures, text));
      for (const caption of node.querySelectorAll("caption")) {
        caption.dataset.title ??= caption.textContent;
        caption.replaceChildren(...numbered(tables, caption.dataset.title));
      }
    });
  }

  async render({ text, svg, png, html, worked }) {
    if (svg || png) {
      const src = URL.createObjectURL(new Blob([svg ?? png], { type: svg ? "image/svg+xml" : "image/png" }));
      const image = make("img", { src, alt: captionOf({ text }), draggable: false });
      await new Promise((resolve, reject) =>
        Object.assign(image, { onload: resolve, onerror: () => reject(new Error(text)) }),
      );
      return image;
    }
    const plain = make("pre", { className: "output" }, text.replace(/\n$/, ""));
    if (!html && !worked) return plain;
    // Unlike innerHTML, this lets an animation's player run.
    const content = document.createRange().createContextualFragment(html ?? worked);
    if (content.querySelector(".nnlab-animation")) return make("figure", {}, content, make("figcaption"));
    const node = make("div", { className: html ? "scroll values" : "worked" }, content);
    const formulas = [...node.querySelectorAll("[data-tex]")];
    if (!formulas.length) return node;
    if (!this.page.typeset) return plain;
    this.offscreen.append(node);
    for (const formula of formulas) await this.page.typeset(formula);
    return node;
  }
}
