// The controls that stand above a figure. Each maker takes a control as nnlib/nb describes it, and the figure's
// {words, set(value)}. It returns {node, update(control)}, and may add tick(), which is called after each drawing.
/* exported make, button, makers */

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (text, onclick) => make("button", { type: "button", onclick }, text);

let labels = 0;
function labelled(name, input, ...more) {
  input.id = `nnlab-control-${labels++}`;
  return make("div", { className: "nnlab-control" }, make("label", { htmlFor: input.id }, name), make("div", {}, input, ...more));
}

// Returns a slider's range, and how to go between its positions and its values.
function scaleOf({ low, high, log, whole }) {
  const within = (value) => Math.min(Math.max(value, low), high);
  if (log) {
    const max = 100;
    const rounded = (value) => Number(value.toPrecision(high / low > 1000 ? 2 : 3));
    const inside = (at) => rounded(low * (high / low) ** (at / max));
    return {
      range: { min: 0, max, step: 1 },
      positionOf: (value) => Math.round((max * Math.log(value / low)) / Math.log(high / low)) || 0,
      valueAt: (at) => (at === 0 ? low : at === max ? high : within(whole ? Math.round(inside(at)) : inside(at))),
    };
  }
  const step = whole || high === low ? 1 : Number(`1e${Math.floor(Math.log10((high - low) / 30))}`);
  return {
    range: { min: low, max: high, step },
    positionOf: (value) => value,
    valueAt: (at) => (at === low ? low : high - at < step * 0.999 ? high : within(Number((Math.round(at / step) * step).toPrecision(15)))),
  };
}

function slider({ name }, { words, set }) {
  const SWEEP = 8000; // milliseconds from end to end
  const input = make("input", { type: "range" });
  const shown = make("output", { ariaLive: "off" });
  let scale, timer, due;
  let playing = false;
  const write = (value) => (shown.textContent = input.ariaValueText = String(Number.isInteger(value) ? value : Number(value.toPrecision(6))));
  const moveTo = (position) => {
    input.value = position;
    write(scale.valueAt(input.valueAsNumber));
    set(scale.valueAt(input.valueAsNumber));
  };
  const setPlaying = (on) => {
    clearTimeout(timer);
    playing = on;
    play.textContent = on ? words.pause : words.play;
    play.ariaLabel = `${play.textContent}: ${name}`;
  };
  const atEnd = () => scale.range.max - input.valueAsNumber < scale.range.step * 0.999;
  const advance = (from, strides) => {
    const { min, max, step } = scale.range;
    const steps = (max - min) / step;
    const stride = Math.ceil(steps / 120);
    due = performance.now() + Math.min((SWEEP * stride) / steps, 700);
    moveTo(from + strides * stride * step);
  };
  const play = button("", () => {
    setPlaying(!playing);
    if (playing) advance(atEnd() ? scale.range.min : input.valueAsNumber, atEnd() ? 0 : 1);
  });
  input.oninput = () => {
    setPlaying(false);
    moveTo(input.value);
  };
  setPlaying(false);
  return {
    node: labelled(name, input, shown, play),
    pause: () => setPlaying(false),
    update(control) {
      scale = scaleOf(control);
      Object.assign(input, scale.range);
      // Several positions of a logarithmic slider may give one whole number.
      if (!shown.textContent || scale.valueAt(input.valueAsNumber) !== control.value) input.value = scale.positionOf(control.value);
      write(control.value);
    },
    tick() {
      clearTimeout(timer);
      if (playing && atEnd()) setPlaying(false);
      if (playing) timer = setTimeout(() => advance(input.valueAsNumber, 1), due - performance.now());
    },
  };
}

function choice({ name }, { set }) {
  const menu = make("select", { onchange: () => set(menu.value) });
  return {
    node: labelled(name, menu),
    update({ options, value }) {
      if (String([...menu.options].map((option) => option.value)) !== String(options)) {
        menu.replaceChildren(...options.map((text) => make("option", { value: text }, text)));
      }
      menu.value = value;
    },
  };
}

function toggle({ name }, { set }) {
  const box = make("input", { type: "checkbox", role: "switch", onchange: () => set(box.checked) });
  return { node: labelled(name, box), update: ({ value }) => (box.checked = value) };
}

function pixels({ name }, { words, set }) {
  const grid = make("div", { className: "nnlab-pixels", role: "group", ariaLabel: name });
  let control, ink;
  const inked = (i) => control.value[i] > (control.low + control.high) / 2;
  const opposite = (i) => (inked(i) ? control.low : control.high);
  const indexOf = (node) => [...grid.children].indexOf(node);
  const shade = () => control.value.forEach((value, i) => {
    grid.children[i].ariaChecked = inked(i);
    grid.children[i].style.background = `hsl(0 0% ${100 - (88 * (value - control.low)) / (control.high - control.low)}%)`;
  });
  const change = (values) => {
    set((control.value = values));
    shade();
  };
  const paint = (i, value) => i >= 0 && control.value[i] !== value && change(control.value.with(i, value));

  grid.onpointerdown = (event) => {
    grid.setPointerCapture(event.pointerId);
    paint(indexOf(event.target), (ink = opposite(indexOf(event.target))));
  };
  grid.onpointermove = (event) => {
    if (grid.hasPointerCapture(event.pointerId)) paint(indexOf(document.elementFromPoint(event.clientX, event.clientY)), ink);
  };
  grid.onclick = (event) => {
    if (event.detail === 0) paint(indexOf(event.target), opposite(indexOf(event.target))); // by the keyboard
  };
  grid.onkeydown = (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -control.width, ArrowDown: control.width }[event.key];
    if (!stride) return;
    event.preventDefault();
    grid.children[indexOf(event.target) + stride]?.focus();
  };
  grid.addEventListener("focusin", ({ target }) => [...grid.children].forEach((pixel) => (pixel.tabIndex = pixel === target ? 0 : -1)));

  const clear = button(words.clear, () => change(control.value.map(() => control.low)));
  return {
    node: make("div", { className: "nnlab-control" }, make("span", {}, name), make("div", {}, grid, clear)),
    update(next) {
      if (next.value.length !== control?.value.length || next.width !== control.width) {
        grid.style.setProperty("--columns", next.width);
        grid.replaceChildren(...next.value.map((_, i) => make("button", {
          type: "button", role: "checkbox", tabIndex: i ? -1 : 0, ariaLabel: `${Math.floor(i / next.width) + 1}, ${(i % next.width) + 1}`,
        })));
      }
      control = next;
      shade();
    },
  };
}

const makers = { slider, choice, switch: toggle, pixels };
