--- The words that differ within changed lines.
local text = require("regraft.text")

local M = {}

local MOST_LINES = 100
local MOST_CHANGED = 0.6

---@class regraft.Words
---@field texts string[]
---@field places { line: integer, from: integer, to: integer }[]

---@param lines string[]
---@param start integer
---@param count integer
---@return regraft.Words
local function split(lines, start, count)
  local words = { texts = {}, places = {} }
  for number = start + 1, start + count do
    local line, at = lines[number], 1
    while at <= #line do
      local word = line:match("^[%w_\128-\255]+", at) or line:match("^%s+", at) or line:sub(at, at)
      table.insert(words.texts, word)
      table.insert(words.places, { line = number, from = at - 1, to = at - 1 + #word })
      at = at + #word
    end
  end
  return words
end

---@param spans table<integer, table?>
---@param words regraft.Words
---@param start integer
---@param count integer
---@param group string
local function mark(spans, words, start, count, group)
  for index = start + 1, start + count do
    local place = words.places[index]
    spans[place.line] = spans[place.line] or {}
    table.insert(spans[place.line], { place.from, place.to, group })
  end
end

--- Spans by line number, for each side. None where so much differs that they would be noise.
---@param old string[]
---@param new string[]
---@param at regraft.Difference
---@return table<integer, table?> removed
---@return table<integer, table?> added
function M.changed(old, new, at)
  if math.min(at.old_count, at.new_count) == 0 or at.old_count + at.new_count > MOST_LINES then
    return {}, {}
  end
  local from, to = split(old, at.old_start, at.old_count), split(new, at.new_start, at.new_count)
  local removed, added, changed = {}, {}, 0
  for _, words in ipairs(text.differences(from.texts, to.texts)) do
    mark(removed, from, words.old_start, words.old_count, "RegraftDeleteText")
    mark(added, to, words.new_start, words.new_count, "RegraftAddText")
    changed = changed + words.old_count + words.new_count
  end
  if changed > MOST_CHANGED * (#from.texts + #to.texts) then
    return {}, {}
  end
  return removed, added
end

return M
