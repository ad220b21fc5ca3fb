// Joins the parts of a long deck of slides, and gives it their outline.
#import "slides.typ": slide

#let parts = json("parts.json")
#set document(title: parts.first().title)
#set page(..slide, margin: 0pt)
#show heading: it => place(hide(box(width: 0pt, height: 0pt)))

#for (index, part) in parts.enumerate() {
  for number in range(1, part.pages + 1) {
    page({
      for h in part.headings.filter(h => h.page == number) { heading(level: h.level, h.words) }
      place(image("part-" + str(index) + ".pdf", page: number, width: 100%))
    })
  }
}
