// Writes a ZIP archive with no compression, which every system opens. The format is PKWARE's APPNOTE.TXT.
/* global TextEncoder */
/* exported zip */

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const two = (number) => [number & 255, (number >>> 8) & 255];
const four = (number) => [...two(number), ...two(number >>> 16)];
const record = (...fields) => Uint8Array.from(fields.flat());

// files is a list of {path, bytes, modified}, where modified is a Date.
function zip(files) {
  const VERSION = two(20);
  const NAMES_ARE_UTF8 = two(0x800);
  const STORED = two(0);
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const { path, bytes, modified } of files) {
    const name = new TextEncoder().encode(path);
    const time = (modified.getHours() << 11) | (modified.getMinutes() << 5) | (modified.getSeconds() >> 1);
    const date = ((modified.getFullYear() - 1980) << 9) | ((modified.getMonth() + 1) << 5) | modified.getDate();
    const sizes = [four(bytes.length), four(bytes.length), two(name.length), two(0)].flat();
    const common = [VERSION, NAMES_ARE_UTF8, STORED, two(time), two(date), four(crc32(bytes)), sizes].flat();
    const header = record(four(0x04034b50), common, [...name]);
    const noCommentOrAttributes = Array(10).fill(0);
    directory.push(record(four(0x02014b50), VERSION, common, noCommentOrAttributes, four(offset), [...name]));
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const size = directory.reduce((sum, entry) => sum + entry.length, 0);
  const end = record(four(0x06054b50), four(0), two(files.length), two(files.length), four(size), four(offset), two(0));
  return new Blob([...parts, ...directory, end], { type: "application/zip" });
}
