// Calls between the page and a worker. Each side has this script.
/* exported connect, Queue */

// Lets the other side of a port call the functions. Returns call(name, ...args), which calls one of its own.
function connect(port, functions) {
  const waiting = new Map();
  let calls = 0;
  port.onmessage = async ({ data: { id, name, args, result, failure } }) => {
    if (!name) {
      const { resolve, reject } = waiting.get(id);
      waiting.delete(id);
      return failure ? reject(Object.assign(new Error(failure.message), failure)) : resolve(result);
    }
    try {
      port.postMessage({ id, result: await functions[name](...args) });
    } catch (error) {
      const code = typeof error.code === "string" ? error.code : undefined; // of a file, such as ENOENT
      port.postMessage({ id, failure: { message: error.message || String(error), code } });
    }
  };
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, name, args });
    });
}

// Holds items for one reader.
class Queue {
  items = [];

  put(item) {
    this.items.push(item);
    this.wake?.();
  }

  // Waits for an item, and returns no more than most.
  async take(most = Infinity) {
    while (!this.items.length) await new Promise((resolve) => (this.wake = resolve));
    return this.items.splice(0, most);
  }
}
