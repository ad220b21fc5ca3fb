// The worker that runs Go's compiler and linker, for all the notebooks of a page.
/* global Go, connect, fileSystem, startGo */

const archives = new Map(); // by their names in the index

// Runs a tool over the files, to which it adds. Returns its words if it fails.
async function runTool(module, megabytes, files, command) {
  const argv = command.split(" ");
  const decoder = new TextDecoder();
  let words = "";
  const print = (_, bytes) => {
    words += decoder.decode(bytes, { stream: true });
    return bytes.length;
  };
  const ask = (name) => files.get(name) ?? archives.get(name) ?? null;
  globalThis.fs = fileSystem(ask, print, { store: (name, file) => void files.set(name, file), home: "/" });
  globalThis.process.cwd = () => "/";
  // A tool's memory is all given back when it ends, so collecting its garbage would only cost time.
  const go = Object.assign(new Go(), { argv, env: { GOOS: "js", GOARCH: "wasm", GOGC: "off" } });
  const status = await new Promise((resolve, reject) => {
    go.exit = resolve;
    globalThis.onunhandledrejection = (event) => reject(event.reason);
    startGo(go, module, megabytes);
  });
  for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer); // each would wake a tool that has ended
  return status === 0 ? "" : words || `${argv[0]}: exit status ${status}`;
}

const textFile = (text) => ({ bytes: new TextEncoder().encode(text) });

const importConfig = (packages) =>
  textFile(
    Object.entries(packages)
      .map(([path, name]) => `packagefile ${path}=${name}\n`)
      .join(""),
  );

async function build({ source, language, types, code }, compiler, linker) {
  const files = new Map([
    ["main.go", textFile(source)],
    ["types", importConfig(types)],
    ["code", importConfig(code)],
  ]);
  const compile = `compile -p=main -lang=${language} -complete -dwarf=false -importcfg=types -pack -o=main.a main.go`;
  const link = `link -s -w -importcfg=code -o=program main.a`;
  const refusal = (await runTool(compiler, 128, files, compile)) || (await runTool(linker, 384, files, link));
  return { refusal, wasm: refusal ? null : new Blob([files.get("program").bytes], { type: "application/wasm" }) };
}

// The tools share the worker's one file system, so they take turns.
let last = Promise.resolve();
connect(globalThis, {
  keep: (name, bytes) => void archives.set(name, { bytes }),
  build: (...args) => (last = last.catch(() => {}).then(() => build(...args))),
});
