// Turns each animation's GIF into a player. A frame of a GIF, put after the file's header, is a
// GIF of its own, so the browser decodes the frames and the notebook stores them only once.
document.querySelectorAll(".nnlab-animation").forEach(async (root) => {
  const poster = root.querySelector("img");
  if (!poster || root.started) return;
  root.started = true;

  const bytes = Uint8Array.from(atob(poster.src.split(",")[1]), (c) => c.charCodeAt(0));
  const word = (at) => bytes[at] + 256 * bytes[at + 1];
  const paletteLength = (flags) => (flags & 128 ? 6 << (flags & 7) : 0);
  const header = bytes.subarray(0, 13 + paletteLength(bytes[10]));
  const frames = [];
  for (let at = header.length, start = at, delay = 0; bytes[at] === 0x21 || bytes[at] === 0x2c; ) {
    const isImage = bytes[at] === 0x2c;
    if (!isImage && bytes[at + 1] === 0xf9) [start, delay] = [at, 10 * word(at + 4)];
    at += isImage ? 11 + paletteLength(bytes[at + 9]) : 2;
    while (bytes[at]) at += bytes[at] + 1;
    at++;
    if (isImage) frames.push({ delay, file: new Blob([header, bytes.subarray(start, at), ";"], { type: "image/gif" }) });
  }
  const images = await Promise.all(frames.map((frame) => createImageBitmap(frame.file)));

  const make = (tag, css, properties) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = css;
    return element;
  };
  const words = root.closest("[data-play]")?.dataset ?? { play: "Play", pause: "Pause", frame: "Frame" }; // an older output brings none
  const width = `width:${poster.getAttribute("width")}px;max-width:100%;`;
  const screen = make("canvas", width + "display:block", { width: word(6), height: word(8), role: "img", ariaLabel: poster.alt });
  const button = make("button", "width:5em;font:inherit;cursor:pointer", { type: "button" });
  const slider = make("input", "flex:1;min-width:0", { type: "range", max: frames.length - 1, ariaLabel: words.frame });
  const counter = make("span", "min-width:4.5em;text-align:right;font-variant-numeric:tabular-nums");
  const controls = make("div", width + "display:flex;gap:8px;align-items:center;margin-top:4px;font:13px sans-serif");

  let shown = -1;
  let timer = 0;
  const show = (wanted) => {
    // Each frame holds only what changed, so going back starts again from the first.
    for (let i = wanted < shown ? 0 : shown + 1; i <= wanted; i++) screen.getContext("2d").drawImage(images[i], 0, 0);
    slider.value = shown = wanted;
    counter.textContent = `${wanted + 1} / ${frames.length}`;
  };
  const pause = () => {
    clearTimeout(timer);
    timer = 0;
    button.textContent = words.play;
  };
  const play = (from) => {
    show(from);
    if (from === frames.length - 1) return pause();
    button.textContent = words.pause;
    timer = setTimeout(play, frames[from].delay, from + 1);
  };
  button.onclick = () => (timer ? pause() : play((shown + 1) % frames.length));
  slider.oninput = () => {
    pause();
    show(slider.valueAsNumber);
  };
  controls.onkeydown = (event) => {
    // The keys that work the controls are theirs. All others, such as Ctrl+S and Shift+Enter, are the page's.
    const modified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    if (!modified && /^(Arrow|Page|Home|End|Enter| )/.test(event.key)) event.stopPropagation();
  };

  controls.append(button, slider, counter);
  poster.replaceWith(screen, controls);
  show(frames.length - 1);
  pause();
});
