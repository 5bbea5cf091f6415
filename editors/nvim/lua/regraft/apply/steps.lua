--- What can be done to one file. A step either fails and leaves the file as it was, or returns
--- the step that takes it back; so one mechanism serves both rollback and undo.
local buffers = require("regraft.buffers")
local disk = require("regraft.apply.disk")
local report = require("regraft.report")
local text = require("regraft.text")

local api = vim.api

local M = {}

---@alias regraft.Step fun(): regraft.Step

local FORMAT_OPTIONS = { "fileformat", "fileencoding", "bomb", "endofline" }

---@class regraft.Content
---@field lines string[]
---@field options table<string, any> Those of `FORMAT_OPTIONS`.

---@param path string
---@param fault string
local function refuse(path, fault)
  report.refuse(("%s %s."):format(vim.fn.fnamemodify(path, ":~:."), fault))
end

--- Makes sure that a path is free: no file, and no text in a buffer.
---@param path string
local function claim(path)
  local buf = buffers.loaded(path)
  if disk.exists(path) or (buf and not buffers.holds(buf, "")) then
    refuse(path, "exists")
  elseif buf then
    buffers.close(buf)
  end
end

---@param buf integer
---@return regraft.Content
local function content_of(buf)
  local options = {}
  for _, name in ipairs(FORMAT_OPTIONS) do
    options[name] = vim.bo[buf][name]
  end
  local lines = buffers.lines(buf)
  -- A buffer of no lines reads as one blank line, but is written as no bytes.
  local is_empty = #lines == 1 and api.nvim_buf_call(buf, vim.fn.wordcount).bytes == 0
  return { lines = is_empty and {} or lines, options = options }
end

---@param buf integer
---@param content regraft.Content
local function fill(buf, content)
  local now = content_of(buf)
  if vim.deep_equal(now, content) then
    return
  elseif not vim.bo[buf].modifiable then
    refuse(api.nvim_buf_get_name(buf), "is not modifiable")
  end
  buffers.set_lines(buf, content.lines)
  for name, value in pairs(content.options) do
    if now.options[name] ~= value then
      vim.bo[buf][name] = value
    end
  end
  -- Saving would add a final newline that the edit did not ask for.
  vim.bo[buf].fixendofline = vim.bo[buf].fixendofline and content.options.endofline
end

---@param path string
---@param content regraft.Content
---@param clean_at? table The file's stamp when it held this content.
---@return regraft.Step
local function rewrite(path, content, clean_at)
  return function()
    local buf = buffers.load(path)
    local stamp = disk.stamp(path)
    local inverse = rewrite(path, content_of(buf), not vim.bo[buf].modified and stamp or nil)
    fill(buf, content)
    if stamp and vim.deep_equal(clean_at, stamp) then
      vim.bo[buf].modified = false
    end
    return inverse
  end
end

--- Changes the buffer, and not the file.
---@param path string
---@param before? string Nil for a new file.
---@param after string
---@return regraft.Step
function M.edit(path, before, after)
  return function()
    local buf = buffers.load(path)
    if not buffers.holds(buf, before or "") then
      refuse(path, "reads differently in Neovim. Open it, and accept again")
    end
    local content = content_of(buf)
    local options = content.options
    if not (before or ""):find("[\r\n]") and after:find("\n") then
      options.fileformat = after:gsub("\r\n", ""):find("\n") and "unix" or "dos"
    end
    content.lines, options.endofline = text.lines(after, options.fileformat)
    return rewrite(path, content)()
  end
end

--- Opens a buffer for a file that is not on disk yet. Saving it makes its folders.
---@param path string
---@return regraft.Step
function M.create(path)
  return function()
    claim(path)
    local missing = disk.missing_folders(path)
    local buf = buffers.load(path)
    vim.bo[buf].modified = true -- an empty file must be saved too
    api.nvim_create_autocmd("BufWritePre", {
      buffer = buf,
      callback = function()
        disk.make_folders(path)
      end,
    })
    return function()
      local inverse = M.delete(path)()
      disk.remove_if_empty(missing)
      return inverse
    end
  end
end

--- Removes the file and its buffer, and keeps a copy of each.
---@param path string
---@return regraft.Step
function M.delete(path)
  return function()
    local buf = not disk.is_link(path) and buffers.loaded(path)
    local content = buf and content_of(buf)
    local put_back = disk.exists(path) and disk.remove(path)
    local windows = buf and vim.fn.win_findbuf(buf) or {}
    if buf then
      buffers.close(buf)
    end
    return function()
      claim(path)
      if put_back then
        put_back()
      end
      if content then
        rewrite(path, content)()
        buffers.show_in_blank(windows, buffers.load(path))
      end
      return M.delete(path)
    end
  end
end

--- Moves the file, and its unsaved text to a new buffer: a renamed buffer would refuse :write,
--- and other language servers would not learn of it.
---@param from string
---@param to string
---@return regraft.Step
function M.rename(from, to)
  return function()
    claim(to)
    local old, missing = not disk.is_link(from) and buffers.loaded(from), disk.missing_folders(to)
    local is_on_disk = disk.exists(from)
    if is_on_disk then
      disk.move(from, to)
    end
    local moved, failure = pcall(function()
      if old then
        rewrite(to, content_of(old))()
        buffers.close(old, buffers.load(to))
      end
    end)
    if not moved then
      if is_on_disk then
        disk.move(to, from)
      end
      error(failure, 0)
    end
    return function()
      local inverse = M.rename(to, from)()
      disk.remove_if_empty(missing)
      return inverse
    end
  end
end

return M
