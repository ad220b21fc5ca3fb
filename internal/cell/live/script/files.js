// The files that a cell sees in its worker, in the form that Go's runtime knows from Node.
// What it reads is asked of the page, once. What it writes stays in memory, unless the page stores it.
/* exported fileSystem */

const HOME = "/notebook";
const UNUSED = "dev ino nlink uid gid rdev blksize blocks atimeMs ctimeMs".split(" "); // Go wants them of a file

// Returns a path from the notebook's folder, unless it is absolute and leads elsewhere.
function clean(path, home) {
  const inside = `${path}/`.startsWith(`${home}/`);
  const parts = [];
  for (const part of path.slice(inside ? home.length : 0).split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") && !inside ? "/" : "") + parts.join("/") || ".";
}

// Gives a file a new length. Its room doubles, because a program may write it in many small pieces.
function resize(file, length) {
  if (length > (file.room?.length ?? -1)) {
    file.room = new Uint8Array(Math.max(length, 2 * file.bytes.length));
    file.room.set(file.bytes);
  }
  file.room.fill(0, length, file.bytes.length);
  file.bytes = file.room.subarray(0, length);
}

// ask(name) promises {bytes} for a file, {names} for a folder, or null. print(fd, bytes) takes the two streams.
// store(name, file) hears of each change, in the same forms. A file may also be a {pipe}, with a read and a write.
function fileSystem(ask, print, { store = () => {}, home = HOME } = {}) {
  const constants = {
    O_WRONLY: 1,
    O_RDWR: 2,
    O_CREAT: 64,
    O_EXCL: 128,
    O_TRUNC: 512,
    O_APPEND: 1024,
    O_DIRECTORY: 65536,
  };
  const known = new Map(); // by clean name
  const unstored = new Set(); // the files that have been written to since the page last heard of them
  const opened = [null, null, null];
  const fail = (code) => {
    throw Object.assign(new Error(code), { code });
  };
  const find = async (path) => {
    const name = clean(path, home);
    if (!known.has(name)) known.set(name, await ask(name));
    return known.get(name);
  };
  const need = async (path) => (await find(path)) ?? fail("ENOENT");
  const put = async (path, file) => {
    const name = clean(path, home);
    if (file) file.modified = Date.now();
    await store(name, file && (file.names ? { names: [] } : { bytes: file.bytes.slice(), modified: file.modified }));
    known.set(name, file);
    if (file) file.name = name;
  };
  // A file that has been removed or replaced since it was opened has nowhere to go.
  const flush = async (file) => {
    if (unstored.delete(file) && known.get(file.name) === file) await put(file.name, file);
  };
  const describe = (file) => ({
    ...Object.fromEntries(UNUSED.map((name) => [name, 0])),
    mode: file.names ? 0o40755 : 0o100644,
    size: file.bytes?.length ?? 0,
    mtimeMs: file.modified ?? 0,
    isDirectory: () => Boolean(file.names),
  });
  const stat = async (path) => describe(await need(path));
  const nothing = () => {};

  async function readdir(path) {
    const names = new Set((await need(path)).names ?? fail("ENOTDIR"));
    for (const [name, file] of known) {
      const last = name.split("/").at(-1);
      if (last === ".." || name === "." || name !== clean(`${path}/${last}`, home)) continue;
      if (file) names.add(last);
      else names.delete(last);
    }
    return [...names];
  }

  async function rename(from, to) {
    const file = await need(from);
    if (clean(from, home) === clean(to, home)) return;
    if (clean(to, home).startsWith(`${clean(from, home)}/`)) fail("EINVAL");
    await put(to, file.names ? { names: [] } : file);
    for (const name of file.names ? await readdir(from) : []) await rename(`${from}/${name}`, `${to}/${name}`);
    await put(from, null);
  }

  const calls = {
    stat,
    lstat: stat,
    readdir,
    rename,
    close: (fd) => flush(opened[fd]?.file),
    fsync: (fd) => flush(opened[fd]?.file),
    chmod: nothing,
    fchmod: nothing,
    utimes: nothing,
    fstat: (fd) => describe(opened[fd]?.file ?? {}),
    unlink: async (path) => ((await need(path)).names ? fail("EISDIR") : put(path, null)),
    rmdir: async (path) => ((await readdir(path)).length ? fail("ENOTEMPTY") : put(path, null)),
    mkdir: async (path) => ((await find(path)) ? fail("EEXIST") : put(path, { names: [] })),
    async open(path, flags) {
      const old = await find(path);
      const writes = Boolean(flags & (constants.O_WRONLY | constants.O_RDWR));
      if (old && flags & constants.O_EXCL) fail("EEXIST");
      if (old?.names && writes) fail("EISDIR");
      if (flags & (old ? constants.O_TRUNC : constants.O_CREAT)) await put(path, { bytes: new Uint8Array() });
      const file = Object.assign(await need(path), { name: clean(path, home) });
      return opened.push({ file, writes, appends: flags & constants.O_APPEND, at: 0 }) - 1;
    },
    async read(fd, buffer, offset, length, position) {
      if (!opened[fd]) return 0;
      const { file } = opened[fd];
      const from = position ?? opened[fd].at;
      const bytes = file.pipe ? await file.pipe.read() : (file.bytes ?? fail("EISDIR")).subarray(from, from + length);
      buffer.set(bytes, offset);
      if (position === null) opened[fd].at += bytes.length;
      return bytes.length;
    },
    write(fd, buffer, offset, length, position) {
      const { file, writes, appends, at } = opened[fd];
      if (!writes) fail("EBADF");
      if (file.pipe) {
        file.pipe.write(buffer.subarray(offset, offset + length));
        return length;
      }
      const from = appends ? file.bytes.length : (position ?? at);
      resize(file, Math.max(file.bytes.length, from + length));
      file.bytes.set(buffer.subarray(offset, offset + length), from);
      unstored.add(file);
      if (position === null) opened[fd].at = from + length;
      return length;
    },
    ftruncate(fd, length) {
      resize(opened[fd].file, length);
      unstored.add(opened[fd].file);
    },
  };

  const fs = { constants, writeSync: print, storeOpenFiles: () => Promise.all([...unstored].map(flush)) };
  for (const name of [...Object.keys(calls), ..."chown fchown lchown truncate readlink link symlink".split(" ")]) {
    fs[name] = (...args) => {
      const callback = args.pop();
      if (name === "write" && args[0] <= 2) return callback(null, print(args[0], args[1]));
      const attempt = async () => (calls[name] ?? (() => fail("ENOSYS")))(...args);
      attempt().then(
        (result) => callback(null, result),
        (error) => callback(error.code ? error : { code: "EIO" }),
      );
    };
  }
  return fs;
}
