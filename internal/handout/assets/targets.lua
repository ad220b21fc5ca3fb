-- What differs between the formats. Each target turns the same few things into blocks.
local formula = require "formula"
local tables = require "tables"
local typst = require "typst"

local function nothing() return {} end
local function labelled(label, blocks) return pandoc.Blocks { pandoc.Para { pandoc.Strong(label) } } .. blocks end
local function with_meta(blocks, meta) return pandoc.Pandoc(blocks, meta) end

local html = {
  mark = nothing,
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
  table = function(tbl) return { pandoc.Div(tbl, { class = tables.has_prose(tbl) and "scroll" or "scroll values" }) } end,
  embeds_images = true,
  finish = with_meta,
}

local function styled(style, blocks) return { pandoc.Div(blocks, { ["custom-style"] = style }) } end

-- part_formulas gives each displayed formula of a stack its own paragraph. LibreOffice would run them together.
local function part_formulas(para)
  if para.content:find_if(function(inline) return inline.mathtype ~= "DisplayMath" end) then return end
  return pandoc.List(para.content):map(function(math) return pandoc.Para { math } end)
end

local docx = {
  mark = nothing,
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
    return pandoc.Pandoc(blocks:walk { Math = formula.for_office, Para = part_formulas }, meta)
  end,
}

return { pdf = typst.pdf, slides = typst.slides, html = html, docx = docx }
