-- Formulas: finding them in Markdown as Jupyter does, and making sure that they can be typeset.
local cell = require "cell"
local formula = {}

-- A formula waits as its number between two private-use characters while the Markdown is parsed.
local open, close = "\u{F8F0}", "\u{F8F1}"
local placeholder = open .. "(%d+)" .. close

local delimiters = {
  { "$$", "$$", "DisplayMath" },
  { "\\\\[", "\\\\]", "DisplayMath" },
  { "\\\\(", "\\\\)", "InlineMath" },
  { "$", "$", "InlineMath" },
}

-- closing finds the first unescaped mark in the same paragraph.
local function closing(text, from, mark)
  local limit = text:find("\n[ \t]*\n", from) or #text
  local at = from
  while at <= limit do
    if text:sub(at, at + #mark - 1) == mark then return at end
    at = at + (text:sub(at, at) == "\\" and 2 or 1)
  end
end

-- is_money judges the text from a dollar sign to just past the next one, as in "$5 or $1".
-- A dollar sign inside a code span ends no formula either.
local function is_money(text)
  return text:match("^%$%d.*%$%d$") or text:match("^%$%d[^=]* %a%a%a+ [^=]*[ (]%$") or text:match("`.*%$")
end

-- formula_at returns the last position, the TeX and the kind of a formula that starts here.
local function formula_at(text, at)
  local environment = text:match("^\\begin(%b{})", at)
  if environment then
    local _, last = text:find("\\end" .. environment, at, true)
    if not last then cell.fail("the formula that starts \\begin%s has no \\end%s", environment, environment) end
    return last, text:sub(at, last), "DisplayMath"
  end
  for _, delimiter in ipairs(delimiters) do
    local left, right, kind = table.unpack(delimiter)
    if text:sub(at, at + #left - 1) == left then
      local stop = closing(text, at + #left, right)
      if not stop and left == "$$" then
        cell.fail("a formula that starts with $$ does not end with $$ in the same paragraph")
      end
      if not stop or left == "$" and is_money(text:sub(at, stop + 1)) then return end
      return stop + #right - 1, text:sub(at + #left, stop - 1), kind
    end
  end
end

-- code_end returns the last position of the code span or fenced block that starts here.
local function code_end(text, at)
  local ticks = text:match("^`+", at)
  local _, last = text:find("%f[`]" .. ticks .. "%f[^`]", at + #ticks)
  return last or at + #ticks - 1
end

-- lift takes the formulas out of Markdown, which would read their _, * and | as its own marks.
function formula.lift(text)
  local pieces, lifted, done = {}, {}, 0
  local at = text:find("[`$\\]")
  while at do
    local last, tex, kind = formula_at(text, at)
    if last then
      if ("\n" .. text:sub(1, at)):match("\n *>[^\n]*$") then tex = tex:gsub("\n[ >]*>", "\n") end
      table.insert(lifted, { source = text:sub(at, last), tex = tex, kind = kind })
      table.insert(pieces, text:sub(done + 1, at - 1) .. open .. #lifted .. close)
      done = last
    elseif text:sub(at, at) == "`" then
      last = code_end(text, at)
    else
      last = text:sub(at, at) == "\\" and at + 1 or at
    end
    at = text:find("[`$\\]", last + 1)
  end
  return table.concat(pieces) .. text:sub(done + 1), lifted
end

-- As in Jupyter, a macro holds from its definition on.
local macros = ""

local function take_macros(tex)
  local function keep(definition)
    macros = macros .. definition
    return ""
  end
  tex = tex:gsub("\\def%s*(\\%a+)%s*(%b{})", "\\newcommand{%1}%2")
  tex = tex:gsub("(\\r?e?newcommand)%s*(\\%a+)", "%1{%2}")
  tex = tex:gsub("\\r?e?newcommand%s*%b{}%[?%d?%]?%s*%b{}", keep)
  return (tex:gsub("\\DeclareMathOperator%*?%b{}%b{}", keep))
end

-- respell rewrites what Jupyter accepts and pandoc refuses, drops or sets badly.
local function respell(tex)
  for old, new in pairs { rm = "mathrm", bf = "mathbf", it = "mathit", cal = "mathcal" } do
    tex = tex:gsub("{%s*\\" .. old .. "%f[%A]%s*([^{}]*)}", "{\\" .. new .. "{%1}}")
  end
  -- pandoc spaces \| as the relation "is parallel to", and draws \big( too heavy.
  local opens = false
  tex = tex:gsub("\\[bB]igg?[lr]?%f[%A]", ""):gsub("\\\\|", "\\\\ |"):gsub("\\left(\\|.-)\\right\\|", "%1\\|")
  tex = tex:gsub("\\|", function()
    opens = not opens
    return opens and "\\lVert " or "\\rVert "
  end)
  tex = tex:gsub("\\begin{cases}.-\\end{cases}", function(cases) return (cases:gsub("([^\\])&", "%1&\\;")) end)
  return (tex:gsub("\\textcolor", "\\color"):gsub("\\tag%s*{(.-)}", "\\qquad\\text{(%1)}"))
end

-- unstack parts formulas that are merely stacked flush left, so that a page can break between them.
local function unstack(tex)
  local body = tex:match("^%s*\\begin{aligned}(.*)\\end{aligned}%s*$")
  if not body or body:find("\\begin", 1, true) then return { tex } end
  local rows = {}
  for row in (body .. "\\\\"):gmatch("(.-)\\\\") do
    row = row:match("^%s*&([^&]*)$")
    if not row or row:gsub("%b{}", ""):find("[{}]") then return { tex } end
    table.insert(rows, row)
  end
  return rows
end

local function complaint(math)
  -- Left alone, pandoc would warn and print the TeX source.
  local warning = pandoc.log.silence(pandoc.write, pandoc.Pandoc { pandoc.Plain { math } }, "typst")[1]
  if warning then
    return pandoc.json.decode(pandoc.json.encode(warning)).pretty:match("unexpected[^\n]*") or "it is not TeX that pandoc knows"
  end
end

local function typeset(found)
  local tex = take_macros(found.tex)
  if not tex:match("%S") then return {} end
  return pandoc.List(unstack(tex)):map(function(row)
    local math = pandoc.Math(found.kind, respell(macros .. row))
    local reason = complaint(math)
    if reason then cell.fail("the formula %s does not parse: %s", found.source, reason) end
    return math
  end)
end

-- for_office avoids what Word reads and LibreOffice does not: points of alignment, and bars that are not brackets.
function formula.for_office(math)
  local function bracketed(before, inside)
    if not (before .. inside):match("\\left") and not inside:match("[&\n]") and not inside:gsub("%b{}", ""):match("[{}]") then
      return before .. "\\left|" .. inside .. "\\right|"
    end
  end
  local tex = math.text:gsub("\\begin{align[ed*]*}(.-)\\end{align[ed*]*}", function(rows)
    return "\\begin{array}{llllll}" .. rows:gsub("&", "&\\text{\u{200B}}") .. "\\end{array}" -- a cell may not start with =
  end)
  local respelt = pandoc.Math(math.mathtype, (tex:gsub("(\\?%a*)|([^|]*[^|\\])|", bracketed)))
  return not complaint(respelt) and respelt or nil
end

-- restore puts lifted formulas back: typeset in text, and as they were typed in code and addresses.
function formula.restore(blocks, lifted)
  local function as_typed(field)
    return function(element)
      element[field] = element[field]:gsub(placeholder, function(n) return lifted[tonumber(n)].source end)
      return element
    end
  end
  return blocks:walk {
    Code = as_typed "text",
    CodeBlock = as_typed "text",
    Link = as_typed "target",
    Image = as_typed "src",
    Str = function(str)
      if not str.text:find(placeholder) then return end
      local inlines, rest = pandoc.Inlines {}, 1
      for first, n, after in str.text:gmatch("()" .. placeholder .. "()") do
        if first > rest then inlines:insert(pandoc.Str(str.text:sub(rest, first - 1))) end
        inlines:extend(typeset(lifted[tonumber(n)]))
        rest = after
      end
      if rest <= #str.text then inlines:insert(pandoc.Str(str.text:sub(rest))) end
      return inlines
    end,
  }
end

return formula
