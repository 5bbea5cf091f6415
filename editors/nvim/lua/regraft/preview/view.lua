--- The preview's tab page: the list and the diff, side by side or stacked, and kept in step.
local Painter = require("regraft.preview.syntax")
local bars = require("regraft.preview.bars")
local diff = require("regraft.preview.diff")
local highlights = require("regraft.preview.highlights")
local list = require("regraft.preview.list")
local outline = require("regraft.preview.outline")

local api = vim.api

local SIDE_BY_SIDE_COLUMNS = 120
local NARROWEST_LIST = 42

local WINDOW_OPTIONS = {
  number = false,
  relativenumber = false,
  signcolumn = "no",
  foldcolumn = "0",
  foldenable = false,
  colorcolumn = "",
  statuscolumn = "",
  cursorcolumn = false,
  spell = false,
  list = false,
  diff = false,
  scrollbind = false,
  cursorbind = false,
  scrolloff = 0,
  winhighlight = "WinBarNC:WinBar",
}

---@class regraft.Pane
---@field win integer
---@field buf integer
---@field page regraft.Page

---@class regraft.View
---@field review regraft.Review
---@field hints fun(review: regraft.Review): { key: string, label: string }[]
---@field origin integer The window to go back to.
---@field list regraft.Pane
---@field diff regraft.Pane
---@field painter? regraft.Painter
---@field group integer
local View = {}
View.__index = View

--- What 'statuscolumn' calls.
---@type fun(): string
View.gutter = function()
  return ""
end

---@param name string
---@return integer buf
local function new_buffer(name)
  local buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buf, name)
  vim.bo[buf].bufhidden = "wipe"
  vim.bo[buf].modeline = false
  vim.bo[buf].undolevels = -1
  return buf
end

---@param pane regraft.Pane
---@param options table<string, any>
local function set_options(pane, options)
  for name, value in pairs(options) do
    api.nvim_set_option_value(name, value, { win = pane.win, scope = "local" })
  end
end

---@param review regraft.Review
---@param hints fun(review: regraft.Review): { key: string, label: string }[]
---@return regraft.View
function View.open(review, hints)
  local origin = api.nvim_get_current_win()
  local self = setmetatable({ review = review, hints = hints, origin = origin }, View)
  highlights.define()
  local diff_buf, list_buf = new_buffer("[Regraft diff]"), new_buffer("[Regraft]")
  vim.cmd(("tab sbuffer %d"):format(diff_buf))
  ---@diagnostic disable: missing-fields
  self.diff = { buf = diff_buf, win = api.nvim_get_current_win() }
  self.list = { buf = list_buf, win = api.nvim_open_win(list_buf, true, { split = "left" }) }
  ---@diagnostic enable: missing-fields
  set_options(self.list, WINDOW_OPTIONS)
  set_options(self.list, { wrap = false, cursorline = true, statusline = " Regraft" })
  set_options(self.diff, WINDOW_OPTIONS)
  set_options(self.diff, { wrap = true, linebreak = true, breakindent = true, cursorline = false })
  set_options(self.diff, { statusline = " Nothing is changed until you accept.%=%P " })
  self:draw()
  self:watch()
  return self
end

---@private
function View:watch()
  self.group = api.nvim_create_augroup("regraft.preview", {})
  local function on(event, options, callback)
    options.group = self.group
    options.callback = function()
      if self:is_open() then
        callback(self)
      end
    end
    api.nvim_create_autocmd(event, options)
  end
  on("CursorMoved", { buffer = self.list.buf }, self.follow_list)
  on("CursorMoved", { buffer = self.diff.buf }, self.follow_diff)
  on("WinScrolled", {}, self.paint)
  on("ColorScheme", {}, highlights.define)
  on("VimResized", {}, self.draw)
  for _, pane in ipairs({ self.list, self.diff }) do
    api.nvim_create_autocmd("BufWipeout", {
      group = self.group,
      buffer = pane.buf,
      callback = vim.schedule_wrap(function()
        self:close()
      end),
    })
  end
end

---@return boolean
function View:is_open()
  return vim.iter({ self.list, self.diff }):all(function(pane)
    return api.nvim_win_is_valid(pane.win) and api.nvim_win_get_buf(pane.win) == pane.buf
  end)
end

function View:close()
  if not self.painter then
    return
  end
  self.painter:dispose()
  self.painter = nil
  api.nvim_del_augroup_by_id(self.group)
  local current = api.nvim_get_current_buf()
  for _, pane in ipairs({ self.list, self.diff }) do
    if api.nvim_buf_is_valid(pane.buf) then
      api.nvim_buf_delete(pane.buf, { force = true })
    end
  end
  if not api.nvim_buf_is_valid(current) and api.nvim_win_is_valid(self.origin) then
    api.nvim_set_current_win(self.origin)
  end
end

--- Draws the review as it is now, and stays on the same block.
function View:draw()
  local row = self.list.page and self:row_at_cursor(self.list)
  local is_wide = vim.o.columns >= SIDE_BY_SIDE_COLUMNS
  local sections = outline.sections(self.review.plan)
  self.list.page = list.page(sections, self.review, is_wide)
  self.diff.page = diff.page(sections, self.review)
  self.list.page:draw(self.list.buf)
  self.diff.page:draw(self.diff.buf)
  if self.painter then
    self.painter:dispose()
  end
  self.painter = Painter.new(self.diff.buf, self.diff.page.rows)
  self:arrange(is_wide)
  self:draw_bars()
  self:select(row and self.list.page.keys[row.key] and row.key or tostring(row and row.block or 1))
end

---@private
---@param is_wide boolean
function View:arrange(is_wide)
  local lines = self.list.page.lines
  api.nvim_win_call(self.list.win, function()
    vim.cmd.wincmd(is_wide and "H" or "K")
  end)
  if is_wide then
    local widest = vim.iter(lines):map(api.nvim_strwidth):fold(NARROWEST_LIST, math.max)
    api.nvim_win_set_width(self.list.win, math.min(widest + 1, math.floor(vim.o.columns * 0.36)))
  else
    api.nvim_win_set_height(self.list.win, math.min(#lines + 1, math.floor(vim.o.lines / 3)))
  end
end

---@private
function View:draw_bars()
  local rows, highest = self.diff.page.rows, 99
  for _, row in ipairs(rows) do
    highest = math.max(highest, row.gutter and row.gutter.number or 0)
  end
  View.gutter = function()
    return bars.gutter(rows[vim.v.lnum], #tostring(highest))
  end
  set_options(self.list, { winbar = bars.summary(self.review) })
  set_options(self.diff, {
    winbar = bars.hints(self.hints(self.review), api.nvim_win_get_width(self.diff.win)),
    statuscolumn = "%!v:lua.require'regraft.preview.view'.gutter()",
  })
end

--- The row under the cursor of a pane, or else of the current one.
---@param pane? regraft.Pane
---@return regraft.Row
function View:row_at_cursor(pane)
  pane = pane or (api.nvim_get_current_win() == self.diff.win and self.diff or self.list)
  return pane.page.rows[api.nvim_win_get_cursor(pane.win)[1]] or {}
end

--- Puts both panes on a row of the list.
---@param key string
function View:select(key)
  api.nvim_win_set_cursor(self.list.win, { self.list.page.keys[key] or 1, 0 })
  self:follow_list()
end

--- Moves to the next block of the list in a direction, and around its ends.
---@param direction 1|-1
function View:step(direction)
  local rows, line = self.list.page.rows, api.nvim_win_get_cursor(self.list.win)[1]
  for _ = 1, #rows do
    line = (line - 1 + direction) % #rows + 1
    if rows[line].block and rows[line].key and not rows[line].candidate then
      return self:select(rows[line].key)
    end
  end
end

--- The lines that belong with a line of the diff: its block's, or its candidate's.
---@param rows regraft.Row[]
---@param line integer
---@return integer last
local function end_of_part(rows, line)
  local row, last = rows[line], line
  while rows[last + 1] and rows[last + 1].block == row.block do
    if row.candidate and rows[last + 1].candidate ~= row.candidate then
      break
    end
    last = last + 1
  end
  return last
end

--- Scrolls the diff only if the selected part is not all in view.
---@private
function View:follow_list()
  local row, page = self:row_at_cursor(self.list), self.diff.page
  local line = page.keys[row.key] or row.key and page.keys[tostring(row.block)]
  if line then
    api.nvim_win_call(self.diff.win, function()
      local is_in_view = line >= vim.fn.line("w0")
        and end_of_part(page.rows, line) <= vim.fn.line("w$")
      local top = is_in_view and vim.fn.line("w0") or math.max(1, line - 1)
      vim.fn.winrestview({ lnum = line, col = 0, topline = top })
    end)
  end
  self:paint()
end

---@private
function View:follow_diff()
  local row, keys = self:row_at_cursor(self.diff), self.list.page.keys
  local line = keys[("%s.%s"):format(row.block, row.candidate)] or keys[tostring(row.block)]
  api.nvim_win_set_cursor(self.list.win, { line or keys[row.key] or 1, 0 })
  self:paint()
end

---@private
function View:paint()
  local top = vim.fn.line("w0", self.diff.win)
  assert(self.painter):paint(top, top + api.nvim_win_get_height(self.diff.win))
end

return View
