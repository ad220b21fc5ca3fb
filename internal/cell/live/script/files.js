// The files that a cell sees in its worker, in the form that Go's runtime knows from Node.
// What it reads is asked of the page, once. What it writes stays in memory.
/* exported fileSystem */

const HOME = "/notebook";

// Returns a path from the notebook's folder, unless it is absolute and leads elsewhere.
function clean(path) {
  const inside = `${path}/`.startsWith(`${HOME}/`);
  const parts = [];
  for (const part of path.slice(inside ? HOME.length : 0).split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") && !inside ? "/" : "") + parts.join("/") || ".";
}

// ask(name) promises {bytes} for a file, {names} for a folder, or null. print(fd, bytes) takes the two streams.
function fileSystem(ask, print) {
  const constants = {
    O_WRONLY: 1,
    O_RDWR: 2,
    O_CREAT: 64,
    O_EXCL: 128,
    O_TRUNC: 512,
    O_APPEND: 1024,
    O_DIRECTORY: 65536,
  };
  const known = new Map();
  const opened = [null, null, null];
  const fail = (code) => {
    throw Object.assign(new Error(code), { code });
  };
  const find = async (path) => {
    if (!known.has(clean(path))) known.set(clean(path), await ask(clean(path)));
    return known.get(clean(path));
  };
  const need = async (path) => (await find(path)) ?? fail("ENOENT");
  const describe = (file) => ({
    ...Object.fromEntries(
      "dev ino nlink uid gid rdev blksize blocks atimeMs mtimeMs ctimeMs".split(" ").map((name) => [name, 0]),
    ),
    mode: file.names ? 0o40755 : 0o100644,
    size: file.bytes?.length ?? 0,
    isDirectory: () => Boolean(file.names),
  });
  const stat = async (path) => describe(await need(path));
  const remove = async (path) => void ((await need(path)) && known.set(clean(path), null));
  const nothing = () => {};

  const calls = {
    stat,
    lstat: stat,
    unlink: remove,
    rmdir: remove,
    close: nothing,
    fsync: nothing,
    chmod: nothing,
    fchmod: nothing,
    utimes: nothing,
    fstat: (fd) => describe(opened[fd]?.file ?? {}),
    readdir: async (path) => (await need(path)).names,
    async mkdir(path) {
      if (await find(path)) fail("EEXIST");
      known.set(clean(path), { names: [] });
    },
    async rename(from, to) {
      known.set(clean(to), await need(from)).set(clean(from), null);
    },
    async open(path, flags) {
      if (flags & constants.O_CREAT && (flags & constants.O_TRUNC || !(await find(path))))
        known.set(clean(path), { bytes: new Uint8Array() });
      const file = await need(path);
      return opened.push({ file, at: flags & constants.O_APPEND ? file.bytes.length : 0 }) - 1;
    },
    read(fd, buffer, offset, length, position) {
      if (!opened[fd]) return 0;
      const from = position ?? opened[fd].at;
      const bytes = (opened[fd].file.bytes ?? fail("EISDIR")).subarray(from, from + length);
      buffer.set(bytes, offset);
      if (position === null) opened[fd].at += bytes.length;
      return bytes.length;
    },
    write(fd, buffer, offset, length, position) {
      const { file } = opened[fd];
      const from = position ?? opened[fd].at;
      const bytes = new Uint8Array(Math.max(file.bytes.length, from + length));
      bytes.set(file.bytes);
      bytes.set(buffer.subarray(offset, offset + length), from);
      file.bytes = bytes;
      if (position === null) opened[fd].at += length;
      return length;
    },
  };

  const fs = { constants, writeSync: print };
  for (const name of [
    ...Object.keys(calls),
    ..."chown fchown lchown truncate ftruncate readlink link symlink".split(" "),
  ]) {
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
