--- Opens the preview and gives it its keys. There is one preview at a time.
local Review = require("regraft.review")
local View = require("regraft.preview.view")
local actions = require("regraft.preview.actions")
local report = require("regraft.report")

local M = {}

---@param review regraft.Review
local function has_failures(review)
  return not review.plan.ok
end

---@param review regraft.Review
local function has_candidates(review)
  return vim.iter(review.plan.blocks):any(function(block)
    return #block.candidates > 0
  end)
end

---@param review regraft.Review
local function needs_repair(review)
  return review.plan.repairPrompt ~= nil
end

--- In the order in which their hints claim room.
---@type { key: string, action: string, hint?: string, when?: fun(review: regraft.Review): boolean }[]
local KEYS = {
  { key = "a", action = "accept", hint = "accept" },
  { key = "<CR>", action = "choose", hint = "choose", when = has_candidates },
  { key = "x", action = "toggle", hint = "on/off" },
  { key = "A", action = "accept_ready", hint = "accept rest", when = has_failures },
  { key = "r", action = "copy_repair_prompt", hint = "repair", when = needs_repair },
  { key = "q", action = "close", hint = "close" },
  { key = "<Tab>", action = "next", hint = "next" },
  { key = "o", action = "open", hint = "open" },
  { key = "R", action = "refresh", hint = "refresh" },
  { key = "<S-Tab>", action = "previous" },
  { key = "]c", action = "next" },
  { key = "[c", action = "previous" },
  { key = "g?", action = "help", hint = "help" },
}

---@type regraft.View?
local current

---@param review regraft.Review
---@return { key: string, label: string }[]
local function hints(review)
  local shown = {}
  for _, entry in ipairs(KEYS) do
    if entry.hint and (not entry.when or entry.when(review)) then
      table.insert(shown, { key = entry.key:gsub("[<>]", ""), label = entry.hint })
    end
  end
  return shown
end

---@param view regraft.View
---@param buf integer
local function map_keys(view, buf)
  for _, entry in ipairs(KEYS) do
    local plug = ("<Plug>(regraft-%s)"):format(entry.action:gsub("_", "-"))
    local description = "Regraft: " .. entry.action:gsub("_", " ")
    vim.keymap.set("n", plug, function()
      report.guard(actions[entry.action], view)
    end, { buffer = buf })
    vim.keymap.set("n", entry.key, plug, { buffer = buf, nowait = true, desc = description })
  end
  vim.bo[buf].filetype = "regraft" -- last, so that the user's own mappings win
end

function M.leave()
  if current then
    current:leave()
  end
end

---@param reply regraft.Reply
---@param offer? { planId?: string, skip?: integer[] }
function M.open(reply, offer)
  local review, fresh = Review.start(reply, offer)
  if current then
    current:close()
  end
  current = View.open(review, hints)
  map_keys(current, current.list.buf)
  map_keys(current, current.diff.buf)
  if not fresh then
    report.warn("The text has changed, so all blocks are shown afresh.")
  end
end

return M
