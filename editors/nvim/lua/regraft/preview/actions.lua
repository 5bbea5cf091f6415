--- What the keys of the preview do.
local buffers = require("regraft.buffers")
local clipboard = require("regraft.clipboard")
local report = require("regraft.report")

local api = vim.api

local M = {}

---@param view regraft.View
---@param fresh boolean
local function redraw(view, fresh)
  view:draw()
  if not fresh then
    report.warn("Not done: the text has changed. Review it again.")
  end
end

---@param view regraft.View
---@return regraft.Row
local function block_row(view)
  local row = view:row_at_cursor()
  return row.block and row or report.refuse("Move to a block first.")
end

---@param view regraft.View
function M.toggle(view)
  redraw(view, view.review:toggle(block_row(view).block))
end

--- Opens the file in the window that the review started from. The preview stays.
---@param view regraft.View
function M.open(view)
  local place = view:row_at_cursor().place or report.refuse("There is no file here.")
  local path = vim.uri_to_fname(place.uri)
  if vim.fn.bufloaded(path) == 0 and vim.fn.filereadable(path) == 0 then
    report.refuse("That file does not exist yet.")
  end
  local buf = buffers.load(path)
  local origin = api.nvim_win_is_valid(view.origin) and view.origin
  local win = vim.fn.win_findbuf(buf)[1]
  if win then
    api.nvim_set_current_win(win)
  elseif origin and vim.bo[api.nvim_win_get_buf(origin)].buftype == "" then
    api.nvim_set_current_win(origin)
    buffers.show(buf)
  else
    vim.cmd(("-tab sbuffer %d"):format(buf))
  end
  vim.fn.cursor(place.line, 1)
  vim.cmd("normal! zvzz^")
end

--- On a candidate, chooses it. On a block that has some, goes to them. Elsewhere, opens the file.
---@param view regraft.View
function M.choose(view)
  local row = view:row_at_cursor()
  local block = view.review.plan.blocks[row.block]
  if row.candidate then
    redraw(view, view.review:choose(block.index, row.candidate))
  elseif block and #block.candidates > 0 and not row.code then
    view:select(("%d.%d"):format(block.index, view.review.decisions.choices[block.index] or 1))
  else
    M.open(view)
  end
end

--- Applies the blocks that are ready, whatever has failed.
---@param view regraft.View
function M.accept_ready(view)
  local review = view.review
  if #review.plan.files == 0 then
    report.refuse("There is nothing to apply.")
  elseif not review:accept() then
    return redraw(view, false)
  end
  view:close()
  local files = report.counted(#review.plan.files, "file")
  report.info(("Changed %s. :wall saves, :Regraft undo reverts."):format(files))
end

---@param view regraft.View
function M.accept(view)
  local failure = view.review:failures()[1]
  if failure then
    view:select(tostring(failure.index))
    local advice = #failure.candidates > 0 and "Choose" or "Switch it off"
    report.refuse(("Block %d failed. %s, or A accepts the rest."):format(failure.index, advice))
  end
  M.accept_ready(view)
end

---@param view regraft.View
function M.copy_repair_prompt(view)
  local prompt = view.review.plan.repairPrompt or report.refuse("Nothing needs repair.")
  clipboard.copy(prompt, "the repair prompt, for the model")
end

---@param view regraft.View
function M.refresh(view)
  local fresh = view.review:refresh()
  view:draw()
  report.info(fresh and "Nothing has changed." or "The preview is up to date again.")
end

---@param view regraft.View
function M.next(view)
  view:step(1)
end

---@param view regraft.View
function M.previous(view)
  view:step(-1)
end

---@param view regraft.View
function M.close(view)
  view:close()
end

function M.help()
  vim.cmd("tab help regraft-keys")
end

return M
