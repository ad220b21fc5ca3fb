// 16:9 slides. A heading starts a slide; what does not fit flows on to the next, under the same heading.
#import "common.typ": *

#let slide = (width: 254mm, height: 142.875mm)
#let margin = (x: 15mm, top: 23mm, bottom: 11mm)
#let body-height = slide.height - margin.top - margin.bottom
#let body-width = slide.width - 2 * margin.x

// Returns the width that a picture can have in a space with its caption, and the two set in it. It needs a context.
#let place-picture(path, width, caption, space) = {
  let wanted = if type(width) == ratio { width * body-width } else { 1.6 * width }
  let shape = measure(image(path, width: 1cm)).height / 1cm
  let caption = block(above: 6pt, text(size: 13pt, caption-text(caption)))
  let height = space.height - measure(caption, width: space.width).height - 10pt
  let width = calc.max(1pt, calc.min(wanted, space.width, height / shape))
  (width: width, body: block(width: 100%, breakable: false, align(center, { block(image(path, width: width)); caption })))
}

// A picture inside a solution or a note.
#let picture(path, width, caption) = layout(region => {
  place-picture(path, width, caption, (width: region.width, height: 0.85 * body-height)).body
})

// Returns the arrangement of a picture and its text, stacked or side by side, that leaves the picture largest.
#let share-slide(picture-in, shares, before, after) = {
  let (before, after) = (before, after).map(body => text(size: 14pt, body))
  let heights = (before, after).map(body => measure(body, width: body-width).height).filter(h => h > 0pt)
  let stacked = picture-in((width: body-width, height: body-height - heights.map(h => h + 6mm).sum(default: 0pt)))
  let (words, gap) = ({ before; parbreak(); after }, 7mm)
  let column = shares.map(share => share * body-width).find(w => measure(words, width: w).height <= body-height)
  if heights != () and column != none {
    let beside = picture-in((width: body-width - column - gap, height: body-height))
    if beside.width > stacked.width {
      return (width: beside.width, body: grid(columns: (column, 1fr), gutter: gap, words, beside.body))
    }
  }
  (width: stacked.width, body: { before; stacked.body; after })
}

#let slide-break(_) = pagebreak(weak: true)

// A picture has a slide of its own, and shares it with the text before and after it while it stays legible.
#let feature(path, width, caption, before, after, opens: true, has-formula: false) = context {
  let shares = if has-formula { (0.48,) } else { (0.33, 0.4, 0.48) } // of the width, for a column of text
  let picture-in = place-picture.with(path, width, caption)
  let least = 0.7 * picture-in((width: body-width, height: body-height)).width
  for (with-before, with-after) in ((true, true), (false, true), (true, false), (false, false)) {
    let shared = share-slide(picture-in, shares, if with-before { before }, if with-after { after })
    if shared.width >= least {
      if not with-before { before }
      if not opens or not with-before and measure(before).height > 0pt { pagebreak(weak: true) }
      block(breakable: false, shared.body)
      pagebreak(weak: true)
      if not with-after { after }
      break
    }
  }
}

// Sets a passage in smaller type if that saves it from spilling a few lines on to another slide.
#let passage(body) = context {
  let sized(size) = { set text(size: size); body }
  let fitting = (16pt, 14pt, 12.5pt).find(size => measure(sized(size), width: body-width).height <= body-height)
  sized(if fitting == none { 14pt } else { fitting })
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

#let plain(body) = {
  if body.has("children") { body.children.map(plain).join() } else if body.has("body") { plain(body.body) } else { body.at("text", default: " ") }
}

// A long deck is set in parts, which joined.typ puts together from what each reports here.
#let pages-before = int(sys.inputs.at("pages-before", default: 0))
#let report(title) = context {
  let headings = query(heading).map(h => (level: h.level, page: h.location().page(), words: plain(h.body)))
  set document(keywords: json.encode((title: plain(title), pages: counter(page).final().first(), headings: headings), pretty: false))
}

#let layout-document(paper: none, book: false, title: none, course: none, author: none, date: none, edition: none, body) = {
  set page(
    ..slide,
    margin: margin,
    header: slide-title(title),
    header-ascent: 4.5mm,
    footer: context text(size: 9pt, fill: muted, { byline(title, edition); h(1fr); str(here().page() + pages-before) }),
  )
  set text(font: sans, size: 16pt)
  set par(leading: if is-chinese { 0.75em } else { 0.6em }, spacing: if is-chinese { 1.1em } else { 0.95em })
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  show raw.where(block: true): set text(size: 0.9em)
  show: common.with(title)
  // The page's header shows the heading; this one is there for the outline and for links.
  show heading: it => place(hide(box(width: 0pt, height: 0pt)))

  if "pages-before" in sys.inputs { report(title) }
  if pages-before == 0 { page(header: none, footer: none, fill: accent, margin: 22mm, align(horizon, {
    set text(fill: white)
    if course != none { block(below: 1.4em, course) }
    block(text(size: 34pt, weight: "bold", title))
    line(length: 30%, stroke: 1.5pt + white)
    byline(author, date, edition)
  })) }
  body
}
