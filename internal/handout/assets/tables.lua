-- Tables: aligned for reading, and cut into strips when no legible type would fit them on a page.
local tables = {}

local function text(cell) return pandoc.utils.stringify(cell.contents) end

local function body_rows(tbl)
  local rows = pandoc.List()
  for _, body in ipairs(tbl.bodies) do rows:extend(body.body) end
  return rows
end

local function is_grid(tbl)
  return not (tbl.head.rows .. body_rows(tbl)):find_if(function(row) return #row.cells ~= #tbl.colspecs end)
end

-- widths returns the length in characters of the longest cell in each column.
local function widths(rows)
  local longest = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row.cells) do
      longest[column] = math.max(longest[column] or 0, pandoc.layout.real_length(text(cell)))
    end
  end
  return longest
end

-- has_prose reports whether a table has sentences, which wrap, and not only values, which must not.
function tables.has_prose(tbl)
  if tbl.attributes.wraps then return true end
  for _, row in ipairs(body_rows(tbl)) do
    for _, cell in ipairs(row.cells) do
      local words = text(cell)
      if pandoc.layout.real_length(words) > 30 and words:match("[%a\128-\255][%a\128-\255][%a\128-\255]") then return true end
    end
  end
  return false
end

-- has_columns reports whether printed text is laid out as a table, which wrapping would spoil.
function tables.has_columns(printed) return (printed:find("%S  +%S") or printed:find("\t")) ~= nil end

-- align sets numbers to the right and all else to the left, where the author has not chosen.
function tables.align(tbl)
  local rows = body_rows(tbl)
  for column, spec in ipairs(tbl.colspecs) do
    local has_words = rows:find_if(function(row)
      return row.cells[column] and text(row.cells[column]):gsub("−", "-"):gsub("[…⋮—–]", ""):match("[^%d%s.,%%e+-]")
    end)
    local default = has_words and "AlignLeft" or "AlignRight"
    tbl.colspecs[column] = { spec[1] == "AlignDefault" and default or spec[1] }
  end
  return tbl
end

-- strip returns the table's first column with the columns from first to last.
local function strip(tbl, first, last)
  local function pick(list) return pandoc.List { list[1], table.unpack(list, first, last) } end
  local function narrow(row) return pandoc.Row(pick(row.cells)) end
  local part = tbl:clone()
  part.colspecs = pick(tbl.colspecs)
  part.head = pandoc.TableHead(tbl.head.rows:map(narrow))
  part.bodies = { pandoc.TableBody(body_rows(tbl):map(narrow)) }
  if first > 2 then part.caption = pandoc.Caption() end
  return part
end

-- split cuts a table of values that is wider than limit characters into strips of about equal width.
function tables.split(tbl, limit)
  if tables.has_prose(tbl) or not is_grid(tbl) then return pandoc.List { tbl } end
  local gap, total = 2, 0
  local columns = widths(tbl.head.rows .. body_rows(tbl))
  for _, width in ipairs(columns) do total = total + width + gap end
  if total <= limit or #columns < 3 then return pandoc.List { tbl } end

  local share = total / math.ceil(total / limit)
  local strips, first, used = pandoc.List(), 2, 0
  for column = 2, #columns do
    used = used + columns[column] + gap
    if used >= share or column == #columns then
      table.insert(strips, strip(tbl, first, column))
      first, used = column + 1, 0
    end
  end
  return strips
end

-- share_width sizes the columns by their text, on a page that holds limit characters.
function tables.share_width(tbl, limit)
  if not is_grid(tbl) then return tbl end
  local columns, total = widths(tbl.head.rows .. body_rows(tbl)), 0
  for column, width in ipairs(columns) do
    columns[column] = math.min(width, 50) + 3
    total = total + columns[column]
  end
  for column, width in ipairs(columns) do
    tbl.colspecs[column] = { tbl.colspecs[column][1], width / math.max(total, limit) }
  end
  return tbl
end

return tables
