--- The page that shows the diff of all files.
local Page = require("regraft.preview.page")
local card = require("regraft.preview.card")
local hunks = require("regraft.preview.hunks")
local outline = require("regraft.preview.outline")
local words = require("regraft.preview.words")

local M = {}

local STYLES = {
  same = { sign = " ", group = "LineNr" },
  removed = { sign = "-", group = "RegraftDeleteSign", fill = "RegraftDelete" },
  added = { sign = "+", group = "RegraftAddSign", fill = "RegraftAdd" },
}

--- Writes the hunks of one file.
---@class regraft.HunkWriter
---@field page regraft.Page
---@field section regraft.Section
---@field old regraft.Document
---@field new regraft.Document
---@field unplaced regraft.Problem[] The problems whose lines have not been shown.
---@field owner? integer
local Writer = {}
Writer.__index = Writer

---@param page regraft.Page
---@param section regraft.Section
---@return regraft.HunkWriter
function Writer.start(page, section)
  local path = section.uri and vim.uri_to_fname(section.uri) or ""
  return setmetatable({
    page = page,
    section = section,
    old = { path = path, lines = section.old },
    new = { path = path, lines = section.new },
    unplaced = vim.list_slice(section.problems),
  }, Writer)
end

---@param hunk regraft.Hunk
function Writer:hunk(hunk)
  self.owner = hunk.owner
  local line, growth = hunk.first, 0
  for _, at in ipairs(hunk.differences) do
    self:context(line, at.old_start, at.new_start - at.old_start)
    self:difference(at)
    line = at.old_start + at.old_count + 1
    growth = at.new_start + at.new_count + 1 - line
  end
  self:context(line, hunk.last, growth)
end

---@param first integer
---@param last integer
---@param growth integer How much further down these lines will be.
function Writer:context(first, last, growth)
  for line = first, last do
    self:code("same", self.new, line + growth, line)
  end
end

---@param at regraft.Difference
function Writer:difference(at)
  local file = assert(self.section.file)
  local removed, added = words.changed(self.old.lines, self.new.lines, at)
  for line = at.old_start + 1, at.old_start + at.old_count do
    self:code("removed", self.old, line, line, removed[line])
    self:note_ending(file.before, line == #self.old.lines)
  end
  for line = at.new_start + 1, at.new_start + at.new_count do
    self:code("added", self.new, line, at.old_start + 1, added[line])
    self:note_ending(file.after, line == #self.new.lines)
  end
end

---@param content string
---@param is_last_line boolean
function Writer:note_ending(content, is_last_line)
  if is_last_line and not vim.endswith(content, "\n") then
    self.page:add({ { "No newline at end of file", "RegraftMuted" } }, { block = self.owner })
  end
end

---@param kind string
---@param document regraft.Document
---@param line integer
---@param line_now integer
---@param spans? table
function Writer:code(kind, document, line, line_now, spans)
  local style, file = STYLES[kind], assert(self.section.file)
  self.page:add({ { document.lines[line] } }, {
    block = self.owner,
    place = { uri = file.oldUri or file.uri, line = line_now },
    gutter = { number = line, sign = style.sign, group = style.group },
    fill = style.fill,
    code = { document = document, line = line },
    spans = spans,
  })
  if document == self.new then
    self:problems(line)
  end
end

--- Shows the problems of a line or, with no line, all that are left.
---@param line? integer
function Writer:problems(line)
  local left = {}
  for _, problem in ipairs(self.unplaced) do
    local own_line = problem.range.start.line + 1
    if line and line ~= own_line then
      table.insert(left, problem)
    else
      local where = line and "" or ("line %d: "):format(own_line)
      self.page:add({ { where .. problem.message, "RegraftProblem" } }, {
        block = self.owner,
        key = outline.problem_key(problem),
        gutter = { sign = "▲", group = "RegraftProblem" },
      })
    end
  end
  self.unplaced = left
end

---@param sections regraft.Section[]
---@param review regraft.Review
---@return regraft.Page
function M.page(sections, review)
  local page, cards = Page.new(), card.writer(review)
  for _, section in ipairs(sections) do
    page:gap()
    local heading = outline.file_row(section)
    heading.fill, heading.gutter = "RegraftHeading", { sign = " ", group = "RegraftHeading" }
    page:add(outline.title(section, review), heading)
    local writer = Writer.start(page, section)
    for number, hunk in ipairs(hunks.of(section)) do
      if #hunk.blocks == 0 then
        page:add({}, { block = hunk.owner, gutter = { sign = "┊", group = "LineNr" } })
      elseif number > 1 then
        page:gap()
      end
      for _, block in ipairs(hunk.blocks) do
        cards(page, block)
      end
      writer:hunk(hunk)
    end
    writer:problems()
  end
  return page
end

return M
