-- The cell that is being read, so that every fault can name it.
local cell = { name = "" }

-- fail ends the export. The command shows what is written to standard error.
function cell.fail(format, ...)
  io.stderr:write(cell.name, ": ", format:format(...), "\n")
  os.exit(1)
end

return cell
