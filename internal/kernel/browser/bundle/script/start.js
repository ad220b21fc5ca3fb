// Starts a Go program in a worker.
/* exported startGo */

// Go asks for memory in small steps, and a browser collects its own garbage at many of them, which would double the
// time of a link. So the program starts with about as much as it will need. What it never touches costs nothing.
async function startGo(go, module, megabytes) {
  const PAGES_IN_A_MEGABYTE = 16;
  const instance = await WebAssembly.instantiate(module, go.importObject);
  instance.exports.mem.grow(megabytes * PAGES_IN_A_MEGABYTE);
  await go.run(instance);
}
