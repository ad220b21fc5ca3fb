// Points that are moved on the figure itself. Each has a ring, in a layer that lies over the picture.
/* global make, button, makers */

// An axis pairs its two ends with their places, as shares of the picture.
const shareOf = ({ values: [a, b], log }, value) => (log ? Math.log(value / a) / Math.log(b / a) : (value - a) / (b - a));
const placeOf = (axis, value) => axis.places[0] + shareOf(axis, value) * (axis.places[1] - axis.places[0]);

// Returns the value a share of the way along an axis, with no more digits than a pointer can tell apart.
function valueAlong({ values: [a, b], log }, share) {
  share = Math.min(Math.max(share, 0), 1);
  if (log) return Number((a * (b / a) ** share).toPrecision(3));
  const step = 10 ** Math.floor(Math.log10(Math.abs(b - a) / 200));
  const value = Math.round((a + share * (b - a)) / step) * step;
  return Math.min(Math.max(Number(value.toPrecision(15)), a), b);
}

function points({ name, kind }, { words, set }) {
  const free = kind === "points"; // they may be added and removed
  const layer = make("div", { className: `nnlab-layer nnlab-${kind}`, role: "group", ariaLabel: name });
  const hint = make("span", { className: "nnlab-hint" });
  const classes = make("select", { ariaLabel: words.newClass, title: words.newClass });
  let control, area, drag;
  let chosen = 0;

  // Returns a function from a pointer to a point, by the axes as they are now: the next drawing may rescale them.
  const reader = () => {
    const [box, { x, y }] = [layer.getBoundingClientRect(), area];
    const along = (axis, place) => (place - axis.places[0]) / (axis.places[1] - axis.places[0]);
    return ({ clientX, clientY }) => {
      const shares = [along(x, (clientX - box.left) / box.width), along(y, (clientY - box.top) / box.height)];
      return { at: { x: valueAlong(x, shares[0]), y: valueAlong(y, shares[1]) }, inside: shares.every((s) => s >= 0 && s <= 1) };
    };
  };
  const ranges = () => String([area.x.values, area.y.values]);
  const arrange = () => {
    chosen = Math.min(chosen, control.value.length - 1);
    while (layer.children.length > control.value.length) layer.lastChild.remove();
    while (layer.children.length < control.value.length) layer.append(make("button", { type: "button" }));
    control.value.forEach((point, i) => {
      const ring = layer.children[i];
      const edge = (axis, value) => Math.min(Math.max(placeOf(axis, value), Math.min(...axis.places)), Math.max(...axis.places));
      if (area) ring.style.cssText = `left:${100 * edge(area.x, point.x)}%;top:${100 * edge(area.y, point.y)}%`;
      ring.ariaLabel = `${name} ${i + 1}: (${Number(point.x.toPrecision(4))}, ${Number(point.y.toPrecision(4))}) ${point.class}`.trim();
      ring.ariaCurrent = i === chosen;
      ring.tabIndex = i === chosen || !free ? 0 : -1;
    });
  };
  const choose = (i) => {
    chosen = i;
    arrange();
    layer.children[chosen].focus({ preventScroll: true });
  };
  const change = (value, i = chosen) => {
    set((control.value = value));
    choose(i);
  };
  const edit = (changes) => change(control.value.with(chosen, { ...control.value[chosen], ...changes }));
  const add = (at) => change([...control.value, { ...at, class: classes.value }], control.value.length);
  const next = (by) => choose((chosen + by + control.value.length) % control.value.length);
  const remove = () => free && control.value.length > 1 && change(control.value.toSpliced(chosen, 1));
  const reclass = () => {
    const options = control.options ?? [""];
    edit({ class: options[(options.indexOf(control.value[chosen].class) + 1) % options.length] });
  };

  layer.onpointerdown = (event) => {
    if (event.target === layer || event.button) return;
    // Rings overlap, so the nearest is taken rather than the uppermost.
    const offsets = [...layer.children].map((ring) => {
      const box = ring.getBoundingClientRect();
      return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
    });
    const distances = offsets.map((offset) => Math.hypot(...offset));
    choose(distances.indexOf(Math.min(...distances)));
    drag = { read: reader(), ranges: ranges(), offset: offsets[chosen], from: event };
    layer.children[chosen].setPointerCapture(event.pointerId);
  };
  layer.onmousedown = (event) => event.preventDefault(); // which would move the focus
  layer.onpointermove = ({ clientX, clientY }) => {
    if (!drag || (drag.from && Math.hypot(clientX - drag.from.clientX, clientY - drag.from.clientY) < 3)) return;
    drag.from = null;
    if (ranges() === drag.ranges) drag.read = reader(); // a new entry in the legend may have shifted the picture
    edit(drag.read({ clientX: clientX - drag.offset[0], clientY: clientY - drag.offset[1] }).at);
  };
  layer.onpointerup = layer.onpointercancel = () => (drag = null);
  layer.onclick = (event) => {
    const { at, inside } = reader()(event);
    if (event.target === layer && inside) (free ? add : edit)(at);
  };
  layer.ondblclick = (event) => event.stopPropagation();
  layer.addEventListener("focusin", ({ target }) => {
    chosen = [...layer.children].indexOf(target);
    arrange();
  });
  layer.onkeydown = (event) => {
    const nudge = (key, by) => () => {
      const axis = area[key];
      const toward = Math.sign(axis.places[1] - axis.places[0]) * by * (event.shiftKey ? 0.1 : 0.02);
      edit({ [key]: valueAlong(axis, shareOf(axis, control.value[chosen][key]) + toward) });
    };
    const action = {
      ArrowLeft: nudge("x", -1), ArrowRight: nudge("x", 1), ArrowUp: nudge("y", -1), ArrowDown: nudge("y", 1),
      PageDown: () => next(1), PageUp: () => next(-1), Delete: remove, Backspace: remove, c: reclass,
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };

  const classButton = button(words.reclass, reclass);
  const middle = () => area && add({ x: valueAlong(area.x, 0.5), y: valueAlong(area.y, 0.5) });
  const tools = free ? [button(words.add, middle), classes, button(words.next, () => next(1)), classButton, button(words.remove, remove)] : [];
  return {
    node: make("div", { className: "nnlab-control nnlab-tools", role: "group", ariaLabel: name }, make("span", {}, name), make("div", {}, ...tools, hint)),
    update(fresh) {
      control = fresh;
      const options = control.options ?? [];
      if (String([...classes.options].map((option) => option.value)) !== String(options)) {
        classes.replaceChildren(...options.map((text) => make("option", { value: text }, text)));
      }
      classes.hidden = classButton.hidden = options.length < 2;
    },
    // Lays the rings over their picture, out of those that have axes.
    place(pictures) {
      if (!control) return;
      const picture = pictures[control.figure];
      area = picture?.area;
      hint.textContent = picture ? words[kind] : words.noAxes;
      if (!picture) layer.remove();
      else if (layer.parentNode !== picture.holder) picture.holder.append(layer);
      arrange();
    },
    remove: () => layer.remove(),
  };
}

makers.points = makers.handles = points;
