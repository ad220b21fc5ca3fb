-- Markdown, HTML and pictures become pandoc's own elements, which every format can show.
local cell = require "cell"
local formula = require "formula"
local content = {}

function content.html(text)
  -- pandoc would drop these without a word, and would fetch an iframe.
  local visible = text:lower():gsub("<!%-%-.-%-%->", "")
  for _, tag in ipairs { "script", "canvas", "iframe", "video", "audio", "object", "embed" } do
    if visible:find("<" .. tag .. "[%s>/]") then
      cell.fail("its <%s> would be lost from a handout: show a picture instead, or tag the cell screen-only", tag)
    end
  end
  local function unwrap(element) return element.content end
  return pandoc.read(text, "html-auto_identifiers").blocks:walk { Div = unwrap, Span = unwrap }
end

function content.markdown(text)
  local bare, formulas = formula.lift(text .. "\n") -- without it, pandoc leaves a last row out of its table
  -- Jupyter, unlike pandoc, needs no blank line above a table.
  bare = bare:gsub("([^\n]\n)( *|[^\n]*\n *|[ :]*%-[ :|-]*\n)", "%1\n%2")
  local doc = pandoc.read(bare, "gfm-tex_math_dollars-tex_math_gfm-yaml_metadata_block-emoji-alerts+east_asian_line_breaks")
  local has_html = false
  local function found() has_html = true end
  doc:walk { RawBlock = found, RawInline = found }
  local blocks = doc.blocks
  if has_html then
    blocks = content.html(pandoc.write(doc, "html", { highlight_method = "none", wrap_text = "none" }))
  end
  return formula.restore(blocks, formulas)
end

local extensions = {
  ["image/svg+xml"] = "svg", ["image/png"] = "png", ["image/jpeg"] = "jpg", ["image/gif"] = "gif", ["image/webp"] = "webp",
}

local function unescape(address)
  return (address:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

-- load returns the media type and the bytes of an image, and how to name it in a message.
local function load(address, folder, attachments)
  local name = address:match("^data:") and "a picture" or "the image " .. unescape(address)
  if address:match("^%a+://") or address:match("^//") then
    cell.fail("%s is on the network: save it beside the notebook and link to that file", name)
  elseif address:match("^attachment:") then
    address = attachments[unescape(address):sub(#"attachment:" + 1)] or cell.fail("%s is missing", name)
  elseif not address:match("^data:") then
    address = pandoc.path.join { folder, unescape(address) }:gsub("[%%?#]", function(c) return ("%%%X"):format(c:byte()) end)
  end
  local ok, media_type, bytes = pcall(pandoc.mediabag.fetch, address)
  if not ok then cell.fail("%s is missing", name) end
  return (media_type or ""):match("^[^;]*"), bytes, name
end

local saved = 0

-- image copies an image into the working folder, and gives it a width in points or per cent.
function content.image(image, folder, attachments)
  local media_type, bytes, name = load(image.src, folder, attachments)
  local readable, size = pcall(pandoc.image.size, bytes)
  if not extensions[media_type] or not readable then
    cell.fail("%s cannot be read as SVG, PNG, JPEG, GIF or WebP", name)
  end
  saved = saved + 1
  local file = ("image-%d.%s"):format(saved, extensions[media_type])
  pandoc.system.write_file(file, bytes)

  local asked = image.attributes.width or ""
  local pixels = tonumber(asked:match("^([%d.]+)p?x?$"))
  local width = asked:match("^[%d.]+%%$") or asked:match("^[%d.]+pt$")
    or ("%.1fpt"):format(pixels and pixels * 0.75 or size.width * 72 / size.dpi_horz)
  return pandoc.Image(image.caption, file, "", { width = width }), media_type, bytes
end

return content
