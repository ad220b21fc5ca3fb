// What a page of a site does beside its live figures. startPlayers is nnlib/fig/player.js.
/* global FileReader, IntersectionObserver, fetch, matchMedia, startPlayers */
(() => {
  "use strict";

  // Where there is room beside the text, the contents stand open.
  const contents = document.querySelector("details.contents");
  const wide = matchMedia("(min-width: 64rem)");
  wide.onchange = () => contents?.toggleAttribute("open", wide.matches);
  wide.onchange();
  if (contents?.open) contents.scrollTop = contents.querySelector("[aria-current]").offsetTop - 150;

  // The player takes its frames from a data: address. A film stays a plain GIF until it comes near.
  async function start(film) {
    const poster = film.querySelector("img");
    const response = await fetch(poster.src);
    if (!response.ok) return;
    const reader = new FileReader();
    reader.onload = () => {
      poster.src = reader.result;
      film.className = "nnlab-animation";
      startPlayers();
    };
    reader.readAsDataURL(await response.blob());
  }

  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        start(target);
      }
    },
    { rootMargin: "600px" },
  );
  for (const film of document.querySelectorAll(".film")) watcher.observe(film);
})();
