--- Applies a plan to all of its files or to none, and takes it back.
---
--- Neovim's own `apply_workspace_edit` checks the version of the first file only, stops halfway
--- at an error, writes new files to disk and has no undo across files.
local buffers = require("regraft.buffers")
local disk = require("regraft.apply.disk")
local report = require("regraft.report")
local steps = require("regraft.apply.steps")

local M = {}

--- The accepted edits, oldest first.
---@type { files: regraft.File[], undo: regraft.Step[] }[]
local history = {}

--- Runs every step, or takes back those that ran.
---@param list regraft.Step[]
---@return regraft.Step[] undo
local function perform(list)
  local undo = {}
  for _, step in ipairs(list) do
    local ok, result = pcall(step)
    if not ok then
      local outcome = "Nothing was changed."
      for _, inverse in ipairs(undo) do
        local restored, failure = pcall(inverse)
        outcome = restored and outcome or ("Could not roll back: %s"):format(report.reason(failure))
      end
      report.refuse(("%s %s"):format(report.reason(result), outcome))
    end
    table.insert(undo, 1, result)
  end
  return undo
end

--- The paths on disk come from the edit: `files` may name a file by a link that is open.
---@param plan regraft.Plan
---@return regraft.Step[]
local function steps_of(plan)
  local edit = assert(plan.edit or plan.partialEdit)
  local operations = vim.iter(edit.documentChanges):filter(function(change)
    return change.kind ~= nil
  end)
  local list = {}
  for _, file in ipairs(plan.files) do
    local path = vim.uri_to_fname(file.oldUri or file.uri)
    local operation = file.operation ~= "edit" and operations:next() or {}
    if operation.kind == "create" then
      table.insert(list, steps.create(path))
    end
    if file.after and file.after ~= file.before then
      table.insert(list, steps.edit(path, file.before, file.after))
    end
    if operation.kind == "delete" then
      table.insert(list, steps.delete(vim.uri_to_fname(operation.uri)))
    elseif operation.kind == "rename" then
      local from, to = vim.uri_to_fname(operation.oldUri), vim.uri_to_fname(operation.newUri)
      table.insert(list, steps.rename(from, to))
    end
  end
  return list
end

--- The first open file whose text is not what the plan was made for.
---@param files regraft.File[]
---@return string? path
function M.changed_file(files)
  for _, file in ipairs(files) do
    local path = vim.uri_to_fname(file.oldUri or file.uri)
    local buf = buffers.loaded(path)
    if buf and file.before and not buffers.holds(buf, file.before) then
      return path
    end
  end
end

---@param plan regraft.Plan
function M.accept(plan)
  table.insert(history, { files = plan.files, undo = perform(steps_of(plan)) })
end

--- Whether undoing would lose later work. A file that was taken back by hand has none.
---@param file regraft.File
---@return boolean
local function has_later_work(file)
  local path = vim.uri_to_fname(file.uri)
  if not file.after or not (buffers.loaded(path) or disk.exists(path)) then
    return false
  end
  local buf = buffers.load(path)
  buffers.check_disk(buf)
  return not buffers.holds(buf, file.after) and not buffers.holds(buf, file.before or "")
end

--- Takes back the last accepted edit.
---@return integer files
function M.undo()
  local last = history[#history] or report.refuse("There is no edit to take back.")
  local changed = vim.iter(last.files):find(has_later_work)
  if changed then
    local name = vim.fn.fnamemodify(vim.uri_to_fname(changed.uri), ":~:.")
    report.refuse(("%s has changed since. Undo that first."):format(name))
  end
  perform(last.undo)
  table.remove(history)
  return #last.files
end

return M
