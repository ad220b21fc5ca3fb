// Runs one live cell. It follows Go's wasm_exec.js, and its other half is nnlib/nb/live_browser.go.
/* global Go, HOME, fileSystem */

const MOST_TEXT = 100000; // of one drawing, so that a loop that prints cannot freeze the page
const MOST_OUTPUTS = 200;

let outputs = [];
let printed = 0;
let draw;
const asked = [];
const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };

function show(output) {
  const plain = Object.keys(output).length === 1;
  if (plain && (printed += output.text.length) > MOST_TEXT) return;
  if (plain && outputs.at(-1)?.plain) outputs.at(-1).text += output.text;
  else if (outputs.length < MOST_OUTPUTS) outputs.push({ ...output, plain });
}

let stderr = "";
function print(fd, bytes) {
  const text = decoders[fd].decode(bytes, { stream: true });
  if (fd === 2 && stderr.length < MOST_TEXT) stderr += text;
  show({ text });
  return bytes.length;
}

const askPage = (name) => new Promise((resolve) => postMessage({ file: name, id: asked.push(resolve) - 1 }));
globalThis.fs = fileSystem(askPage, print);
globalThis.process.cwd = () => HOME;
globalThis.nnlabWorker = {
  ready(callback, words) {
    draw = callback;
    postMessage({ words });
  },
  show: (output) => show(Object.keys(output).length === 1 ? { text: `${output.text}\n` } : output),
  done: (controls, error, line) => postMessage({ frame: { outputs, controls: JSON.parse(controls), error, line } }),
};

// The program has ended, by os.Exit, by a fault that cannot be recovered, or before it came to Live.
function ended(reason) {
  postMessage({ ended: /^(?:panic|fatal error): (.*)/m.exec(stderr)?.[1] ?? (stderr.trim() || String(reason)) });
}
globalThis.onunhandledrejection = (event) => ended(event.reason);

globalThis.onmessage = async ({ data }) => {
  if (data.wasm) {
    const go = Object.assign(new Go(), { env: data.env, argv: ["cell", ...data.args] });
    go.exit = (status) => ended(`exit status ${status}`);
    await go.run((await WebAssembly.instantiate(data.wasm, go.importObject)).instance);
  } else if (data.move) {
    [outputs, printed, stderr] = [[], 0, ""];
    draw(data.move);
  } else {
    asked[data.id](data.found);
  }
};
