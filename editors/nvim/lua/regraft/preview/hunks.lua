--- Cuts a file's diff into hunks, each under the blocks that cause it.
local outline = require("regraft.preview.outline")
local protocol = require("regraft.protocol")

local M = {}

local CONTEXT = 3

---@class regraft.Hunk
---@field blocks regraft.Block[] Those to introduce above it.
---@field owner? integer The block that keys act on.
---@field differences regraft.Difference[] None, for a block that changes nothing.
---@field first integer The old lines to show, context included.
---@field last integer

--- In lines. An insertion lies half a line from each of its neighbours.
---@param block regraft.Block
---@param difference regraft.Difference
---@return number
local function distance(block, difference)
  local top, bottom = difference.old_start + 1, difference.old_start + difference.old_count
  if difference.old_count == 0 then
    top, bottom = top - 0.5, top - 0.5
  end
  local least = math.huge
  for _, range in ipairs(block.ranges) do
    local first, last = protocol.lines_of(range)
    least = math.min(least, math.max(0, first - bottom, top - last))
  end
  return least
end

---@param blocks regraft.Block[]
---@param difference regraft.Difference
---@return regraft.Block[]
local function nearest(blocks, difference)
  local found, least = {}, math.huge
  for _, block in ipairs(blocks) do
    local gap = distance(block, difference)
    if gap < least then
      found, least = {}, gap
    end
    if gap == least then
      table.insert(found, block)
    end
  end
  return found
end

---@param difference regraft.Difference
---@return integer
local function last_old_line(difference)
  return difference.old_start + difference.old_count
end

---@param section regraft.Section
---@param introduced table<regraft.Block, true> Is filled in.
---@return regraft.Hunk[]
local function changes(section, introduced)
  local resolved = vim.tbl_filter(function(block)
    return block.status == "resolved"
  end, section.blocks)
  local hunks = {}
  for _, difference in ipairs(section.differences) do
    local owners = nearest(resolved, difference)
    local new = vim.tbl_filter(function(block)
      return not introduced[block]
    end, owners)
    for _, block in ipairs(new) do
      introduced[block] = true
    end
    local owner, previous = (new[1] or owners[1] or {}).index, hunks[#hunks]
    local first = math.max(1, difference.old_start + 1 - CONTEXT)
    if not previous or previous.owner ~= owner or first > previous.last + 1 then
      if previous and first <= previous.last then -- the two share out the lines between them
        local gap_start = last_old_line(previous.differences[#previous.differences])
        previous.last = math.floor((gap_start + difference.old_start) / 2)
        first = previous.last + 1
      end
      table.insert(hunks, { blocks = new, owner = owner, differences = {}, first = first })
    end
    table.insert(hunks[#hunks].differences, difference)
    hunks[#hunks].last = math.min(#section.old, last_old_line(difference) + CONTEXT)
  end
  return hunks
end

--- Every block of the section is introduced once, in the order of the file.
---@param section regraft.Section
---@return regraft.Hunk[]
function M.of(section)
  local introduced = {}
  local hunks = changes(section, introduced)
  for _, block in ipairs(section.blocks) do
    if not introduced[block] then
      local line = outline.line(block) or math.huge
      local at = #hunks + 1
      while at > 1 and hunks[at - 1].first > line do
        at = at - 1
      end
      local alone = { blocks = { block }, owner = block.index, differences = {} }
      table.insert(hunks, at, vim.tbl_extend("error", alone, { first = line, last = 0 }))
    end
  end
  return hunks
end

return M
