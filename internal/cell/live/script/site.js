// The pages of a site share one bundle. Each part is a file beside this script, fetched when a figure needs it.
/* global fetch, texts */
/* exported bundle, openPart */

const bundle = JSON.parse(texts.bundle);
const home = document.currentScript.src;

async function openPart(name) {
  const response = await fetch(new URL(name, home));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}
