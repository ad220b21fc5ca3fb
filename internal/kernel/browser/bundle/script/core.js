// The worker of one notebook's kernel. Its other half is internal/kernel/browser/worker.
/* global Go, connect, startGo */

const call = connect(globalThis, {
  async run(module, index) {
    const go = Object.assign(new Go(), { argv: ["kernel", index], env: { GOGC: "200" } });
    await startGo(go, module, 64);
  },
});

globalThis.callPage = (settle, name, args) =>
  void call(name, ...args)
    .then(
      (result) => settle(null, result),
      (error) => settle(error.message),
    )
    .catch((fault) => call("broken", String(fault)));
