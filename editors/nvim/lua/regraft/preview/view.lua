--- The preview's tab page: the list and the diff, side by side or stacked, and kept in step.
local Painter = require("regraft.preview.syntax")
local Pane = require("regraft.preview.pane")
local bars = require("regraft.preview.bars")
local diff = require("regraft.preview.diff")
local highlights = require("regraft.preview.highlights")
local list = require("regraft.preview.list")
local outline = require("regraft.preview.outline")

local api = vim.api

local SIDE_BY_SIDE_COLUMNS = 120
local NARROWEST_LIST = 42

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

---@param review regraft.Review
---@param hints fun(review: regraft.Review): { key: string, label: string }[]
---@return regraft.View
function View.open(review, hints)
  local origin = api.nvim_get_current_win()
  local self = setmetatable({ review = review, hints = hints, origin = origin }, View)
  highlights.define()
  self.diff = Pane.open("[Regraft diff]", "tab", {
    wrap = true,
    linebreak = true,
    breakindent = true,
    statusline = " Nothing is changed until you accept.%=%P ",
  })
  self.list = Pane.open("[Regraft]", "topleft", { wrap = false, statusline = " Regraft" })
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
      if self.list:is_open() and self.diff:is_open() then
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

function View:close()
  if not self.painter then
    return
  end
  self.painter:dispose()
  self.painter = nil
  api.nvim_del_augroup_by_id(self.group)
  self:leave()
  self.list:close()
  self.diff:close()
end

--- If the cursor is in the preview, goes back to where the review started.
function View:leave()
  local buf = api.nvim_get_current_buf()
  if (buf == self.list.buf or buf == self.diff.buf) and api.nvim_win_is_valid(self.origin) then
    api.nvim_set_current_win(self.origin)
  end
end

--- Draws the review as it is now, and stays on the same block.
function View:draw()
  local row = self.list:row()
  local is_wide = vim.o.columns >= SIDE_BY_SIDE_COLUMNS
  local sections = outline.sections(self.review.plan)
  self.list:show(list.page(sections, self.review, is_wide))
  self.diff:show(diff.page(sections, self.review))
  if self.painter then
    self.painter:dispose()
  end
  self.painter = Painter.new(self.diff.buf, self.diff.page.rows)
  self:arrange(is_wide)
  self:draw_bars()
  self:select(self.list.page.keys[row.key] and row.key or tostring(row.block or 1))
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
  self.list:set({ winbar = bars.summary(self.review) })
  self.diff:set({
    winbar = bars.hints(self.hints(self.review), api.nvim_win_get_width(self.diff.win)),
    statuscolumn = "%!v:lua.require'regraft.preview.view'.gutter()",
  })
end

---@return regraft.Row
function View:row_at_cursor()
  return (api.nvim_get_current_win() == self.diff.win and self.diff or self.list):row()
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

---@private
function View:follow_list()
  local row, keys = self.list:row(), self.diff.page.keys
  local line = keys[row.key] or row.key and keys[tostring(row.block)]
  if line then
    self.diff:reveal(line)
  end
  self:paint()
end

---@private
function View:follow_diff()
  local row, keys = self.diff:row(), self.list.page.keys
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
