// The worker that runs one cell's program. The stop button ends it, which nothing else can do to a loop.
/* global Go, Queue, connect, fileSystem, startGo */

const answers = new Queue();
const call = connect(globalThis, { run, answer: (bytes) => answers.put(bytes) });

// The program keeps this thread busy, so no timer can send its text later. Each write is sent at once, until
// a flood has used up the allowance. Then they are gathered, or the page would have no time for the stop button.
const MOST_AT_ONCE = 1000;
const PER_MILLISECOND = 0.02;
let allowance = MOST_AT_ONCE;
let lastWrite = performance.now();
let gathered = [];
let timer;

function flush() {
  clearTimeout(timer);
  timer = null;
  if (gathered.length) call("report", gathered);
  gathered = [];
}

function report(kind, content) {
  const previous = gathered.at(-1);
  if (previous?.kind === kind && typeof content === "string") previous.content += content;
  else gathered.push({ kind, content });
}

const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };

function print(fd, bytes) {
  report(fd === 1 ? "stdout" : "stderr", decoders[fd].decode(bytes, { stream: true }));
  const now = performance.now();
  allowance = Math.min(MOST_AT_ONCE, allowance + (now - lastWrite) * PER_MILLISECOND);
  lastWrite = now;
  if (allowance >= 1) {
    allowance--;
    flush();
  } else {
    timer ??= setTimeout(flush);
  }
  return bytes.length;
}

// Package nb writes its displays here, and reads the kernel's answers.
const displays = {
  write(bytes) {
    report("displays", bytes.slice());
    flush();
  },
  read: async () => (await answers.take(1))[0],
};

// Returns the program's status, as a shell would word it.
async function run(module, home, args, env) {
  const ask = (name) => (name === "/nnlab/displays" ? { pipe: displays } : call("read", name));
  const fs = fileSystem(ask, print, { store: (name, file) => call("write", name, file), home });
  globalThis.fs = fs;
  globalThis.process.cwd = () => home;
  const go = Object.assign(new Go(), { argv: ["cell", ...args], env });
  const status = await new Promise((resolve) => {
    go.exit = resolve;
    // The browser's stack is smaller than Go's, so it is the browser that finds a recursion too deep.
    const crash = (error) => {
      if (go.exited) return;
      report("stderr", `fatal error: ${/call stack|recursion/i.test(error) ? "stack overflow" : error}\n`);
      resolve(2);
    };
    globalThis.onunhandledrejection = (event) => crash(event.reason);
    globalThis.onerror = (message) => crash(message) ?? true;
    startGo(go, module, 96);
  });
  flush();
  await fs.storeOpenFiles();
  return status === 0 ? "" : `exit status ${status}`;
}
