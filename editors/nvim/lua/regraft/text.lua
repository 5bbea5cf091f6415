--- Lines, and the differences between two lists of them.
local compat = require("regraft.compat")

local M = {}

local ENDINGS = { unix = "\n", dos = "\r?\n", mac = "[\r\n]" }

---@param text string
---@param fileformat? string The default suits display: it hides the CR of a CRLF.
---@return string[] lines None for an empty text.
---@return boolean ended Whether the last line has an ending.
function M.lines(text, fileformat)
  local lines = vim.split(text, ENDINGS[fileformat or "dos"])
  local ended = lines[#lines] == ""
  if ended then
    table.remove(lines)
  end
  return lines, ended
end

--- `old_count` items after the first `old_start` become `new_count` after the first `new_start`.
---@class regraft.Difference
---@field old_start integer
---@field old_count integer
---@field new_start integer
---@field new_count integer

---@param items string[]
---@return string
local function joined(items)
  return #items > 0 and table.concat(items, "\n") .. "\n" or ""
end

---@param old string[]
---@param new string[]
---@return regraft.Difference[]
function M.differences(old, new)
  local options = { result_type = "indices", algorithm = "histogram" }
  return vim.tbl_map(function(hunk)
    return {
      old_start = hunk[1] - math.min(hunk[2], 1),
      old_count = hunk[2],
      new_start = hunk[3] - math.min(hunk[4], 1),
      new_count = hunk[4],
    }
  end, compat.diff(joined(old), joined(new), options) --[[@as integer[][] ]])
end

--- How many bytes two lines share at their start and at their end, in whole characters.
---@param old string
---@param new string
---@return integer head
---@return integer tail
function M.shared_ends(old, new)
  local function is_inside_character(index)
    local byte = old:byte(index) or 0
    return byte >= 0x80 and byte < 0xC0
  end
  local most, head, tail = math.min(#old, #new), 0, 0
  while head < most and old:byte(head + 1) == new:byte(head + 1) do
    head = head + 1
  end
  while head > 0 and is_inside_character(head + 1) do
    head = head - 1
  end
  while tail < most - head and old:byte(#old - tail) == new:byte(#new - tail) do
    tail = tail + 1
  end
  while tail > 0 and is_inside_character(#old - tail + 1) do
    tail = tail - 1
  end
  return head, tail
end

return M
