// 16:9 slides. A heading starts a slide; what does not fit flows on to the next, under the same heading.
#import "common.typ": *

#let slide = (width: 254mm, height: 142.875mm)
#let margin = (x: 15mm, top: 25mm, bottom: 12mm)
#let body-height = slide.height - margin.top - margin.bottom

// A tall picture takes what is left of its slide, or the next slide if too little is left.
#let picture(path, width, nested: false, caption) = context {
  let full-width = slide.width - 2 * margin.x - if nested { 1em.to-absolute() } else { 0pt }
  let width = if type(width) == ratio { width * full-width } else { calc.min(1.7 * width, full-width) }
  let natural = measure(image(path, width: width)).height
  let caption = block(above: 0.4em, text(size: 0.85em, caption-text(caption)))
  let caption-height = measure(caption, width: full-width).height + 0.6em.to-absolute()
  let within(height) = align(center, { block(image(path, height: calc.min(natural, height - caption-height))); caption })

  let least = 0.68 * body-height
  if nested or natural + caption-height <= least {
    block(width: 100%, breakable: false, within(0.85 * body-height))
  } else {
    block(height: least, breakable: false, below: 0pt)
    v(-least)
    block(width: 100%, height: 1fr, above: 0pt, layout(region => align(horizon, within(region.height))))
    pagebreak(weak: true)
  }
}

#let slide-title(title) = context {
  let so-far = query(heading).filter(h => h.location().page() <= here().page())
  let current = so-far.at(-1, default: (level: 1, body: title))
  let section = so-far.filter(h => h.level < current.level).at(-1, default: none)
  set text(font: sans)
  if section != none { block(below: 0.5em, fitted(text(size: 10pt, fill: muted, section.body))) }
  block(below: 0.5em, layout(region => {
    let words = text(size: 22pt, weight: "bold", fill: accent, current.body)
    let width = measure(words).width
    scale(calc.min(1, region.width / calc.max(width, 1pt)) * 100%, reflow: true, box(width: width, words))
  }))
  line(length: 100%, stroke: 0.8pt + accent.lighten(55%))
}

#let layout-document(paper: none, book: false, title: none, course: none, author: none, date: none, edition: none, body) = {
  set page(
    ..slide,
    margin: margin,
    header: slide-title(title),
    header-ascent: 5mm,
    footer: context text(size: 9pt, fill: muted, { byline(title, edition); h(1fr); counter(page).display() }),
  )
  set text(font: sans, size: 16pt)
  set par(leading: 0.6em, spacing: 0.95em)
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  show math.equation: set text(size: 1.08em)
  show: common.with(title)
  // The page's header shows the heading; this one is there for the outline and for links.
  show heading: it => place(hide(box(width: 0pt, height: 0pt)))

  page(header: none, footer: none, fill: accent, margin: 22mm, align(horizon, {
    set text(fill: white)
    if course != none { block(below: 1.4em, course) }
    block(text(size: 34pt, weight: "bold", title))
    line(length: 30%, stroke: 1.5pt + white)
    byline(author, date, edition)
  }))
  body
}
