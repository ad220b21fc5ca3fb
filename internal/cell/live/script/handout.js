// An HTML handout carries its bundle, with each part in it.
/* global unpack */
/* exported bundle, openPart */

const bundle = JSON.parse(document.getElementById("nnlab-live-bundle").textContent);
const openPart = unpack;
