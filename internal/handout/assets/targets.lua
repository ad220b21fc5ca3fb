-- What differs between the formats. Each target turns the same few things into blocks.
local formula = require "formula"
local tables = require "tables"

local function typst(format, ...) return pandoc.RawBlock("typst", format:format(...)) end

-- call wraps blocks in a call of a function from the typst templates.
local function call(name, blocks)
  return pandoc.Blocks { typst("#%s[", name) } .. pandoc.Blocks(blocks) .. { typst "]" }
end

local function typst_target(template, table_limit)
  return {
    -- The command reads these comments to name the cell that a typst error lies in.
    mark = function(name) return { typst("// cell: %s", name:gsub("%s", " ")) } end,
    code = function(text) return { pandoc.CodeBlock(text, { class = "go" }) } end,
    output = function(text) return call("output", { pandoc.CodeBlock(text) }) end,
    room = function(lines) return { typst("#room(%d)", lines) } end,
    aside = function(role, label, blocks) return call(("aside(%q, %q)"):format(role, label), blocks) end,
    worked = function(blocks, nested)
      blocks = call("calculation", blocks)
      return nested and blocks or call("barred", blocks)
    end,
    figure = function(image, caption, nested)
      local width = image.attributes.width
      return call(("picture(%q, %s, nested: %s)"):format(image.src, width, nested), { pandoc.Plain(caption) })
    end,
    table = function(tbl)
      local blocks = pandoc.Blocks {}
      for _, strip in ipairs(tables.split(tbl, table_limit)) do
        local caption = strip.caption.long
        strip.caption = pandoc.Caption()
        strip.classes = { "typst:no-figure" }
        blocks:insert(typst("#tabular(wraps: %s, caption: [", tables.has_prose(strip)))
        blocks:extend(caption .. { typst "])[", strip, typst "]" })
      end
      return blocks
    end,
    finish = function(blocks, meta, manuscript)
      local head = pandoc.Blocks {
        typst('#import "%s": *\n// cell: the title block', template),
        typst("#show: layout-document.with(paper: %q, book: %s,", manuscript.paper, manuscript.book),
      }
      for _, field in ipairs { "title", "course", "author", "date", "edition" } do
        if meta[field] then head:extend { typst("%s: [", field), pandoc.Plain(meta[field]), typst "]," } end
      end
      return pandoc.Pandoc(head .. { typst ")" } .. blocks)
    end,
  }
end

local function nothing() return {} end
local function go_code(text) return { pandoc.CodeBlock(text, { class = "go" }) } end
local function labelled(label, blocks) return pandoc.Blocks { pandoc.Para { pandoc.Strong(label) } } .. blocks end
local function with_meta(blocks, meta) return pandoc.Pandoc(blocks, meta) end

local html = {
  mark = nothing,
  code = go_code,
  output = function(text) return { pandoc.CodeBlock(text, { class = "output" }) } end,
  room = function(lines) return { pandoc.Div({}, { class = "room", style = ("--lines: %d"):format(lines) }) } end,
  aside = function(role, label, blocks) return { pandoc.Div(labelled(label, blocks), { class = "aside " .. role }) } end,
  worked = function(blocks) return { pandoc.Div(blocks, { class = "worked" }) } end,
  figure = function(image, caption)
    return { pandoc.Figure(pandoc.Plain { image }, { pandoc.Plain(caption) }) }
  end,
  animation = function(player, caption)
    return { pandoc.Figure(pandoc.RawBlock("html", player), { pandoc.Plain(caption) }) }
  end,
  table = function(tbl) return { pandoc.Div(tbl, { class = "scroll" }) } end,
  embeds_images = true,
  finish = with_meta,
}

local function styled(style, blocks) return { pandoc.Div(blocks, { ["custom-style"] = style }) } end

local docx = {
  mark = nothing,
  code = go_code,
  output = function(text)
    local lines = pandoc.Inlines {}
    for line in (text .. "\n"):gmatch("(.-)\n") do lines:extend { pandoc.LineBreak(), pandoc.Str(line) } end
    lines:remove(1)
    return styled("Output", pandoc.Para(lines))
  end,
  room = function(lines)
    return { pandoc.RawBlock("openxml", ('<w:p><w:pPr><w:pStyle w:val="Room"/></w:pPr></w:p>'):rep(lines)) }
  end,
  aside = function(_, label, blocks) return styled("Aside", labelled(label, blocks)) end,
  worked = function(blocks) return blocks end,
  figure = html.figure,
  table = function(tbl) return tables.split(tbl, 100):map(function(strip) return tables.share_width(strip, 100) end) end,
  finish = function(blocks, meta)
    local subtitle = pandoc.List { meta.course }
    subtitle:insert(meta.edition)
    local joined = pandoc.utils.blocks_to_inlines(subtitle:map(pandoc.Plain), pandoc.Inlines " · ")
    meta = { title = meta.title, subtitle = #joined > 0 and joined or nil, author = meta.author, date = meta.date }
    return pandoc.Pandoc(blocks:walk { Math = formula.for_office }, meta)
  end,
}

return { pdf = typst_target("pages.typ", 135), slides = typst_target("slides.typ", 115), html = html, docx = docx }
