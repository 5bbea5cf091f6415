--- What the diff says about a block: how it matched, or why it failed and the ways out.
local buffers = require("regraft.buffers")
local outline = require("regraft.preview.outline")
local protocol = require("regraft.protocol")
local report = require("regraft.report")
local text = require("regraft.text")

local M = {}

local CONTEXT = 1
local MOST_PLACE_LINES = 8
local MOST_QUOTED_LINES = 24

--- A candidate's file as it is now. The plan only has the text of files that would change.
---@param uri string
---@return regraft.Document
local function read(uri)
  local path = vim.uri_to_fname(uri)
  local buf = buffers.loaded(path)
  local is_readable = vim.fn.filereadable(path) == 1
  local lines = buf and buffers.lines(buf) or is_readable and vim.fn.readfile(path) or {}
  return { path = path, lines = lines }
end

---@param page regraft.Page
---@param hidden integer
---@param row regraft.Row
local function add_rest(page, hidden, row)
  if hidden > 0 then
    page:add({ { ("… %s"):format(report.counted(hidden, "more line")), "RegraftMuted" } }, row)
  end
end

---@param page regraft.Page
---@param row regraft.Row The candidate's.
---@param range lsp.Range
---@param document regraft.Document
local function add_place(page, row, range, document)
  local first, last = protocol.lines_of(range)
  local stop = math.min(#document.lines, last + CONTEXT, first + MOST_PLACE_LINES - 1)
  for line = math.max(1, first - CONTEXT), stop do
    local is_inside = line >= first and line <= last
    page:add({ { document.lines[line] } }, {
      block = row.block,
      candidate = row.candidate,
      place = { uri = row.place.uri, line = line },
      gutter = { number = line, sign = " ", group = "LineNr" },
      fill = is_inside and "RegraftCandidate" or nil,
      code = { document = document, line = line },
    })
  end
  add_rest(page, math.min(last, #document.lines) - stop, row)
end

---@param page regraft.Page
---@param block regraft.Block
---@param reply string[]
local function add_quote(page, block, reply)
  local first, last = protocol.lines_of(block.replyRange)
  local stop = math.min(last, #reply, first + MOST_QUOTED_LINES - 1)
  local row = { block = block.index, gutter = { sign = "│", group = "RegraftMuted" } }
  for line = first, stop do
    page:add({ { reply[line], "RegraftMuted" } }, row)
  end
  add_rest(page, math.min(last, #reply) - stop, row)
end

---@param page regraft.Page
---@param block regraft.Block
local function add_caption(page, block)
  local mark, subject = outline.mark(block), outline.subject(block)
  local verdict = outline.verdict(block)
  local notes = block.status ~= "skipped" and table.concat(block.notes, "; ") or ""
  page:add({
    mark,
    { (" %d "):format(block.index), "RegraftMuted" },
    { subject ~= "" and subject .. "  " or "", "RegraftSymbol" },
    verdict,
    { verdict[1] ~= "" and notes ~= "" and " · " or "", "RegraftMuted" },
    { notes, "RegraftMuted" },
  }, outline.row(block))
  -- Where a match went in, the message would only repeat the diff.
  if block.status ~= "skipped" and not (block.status == "resolved" and block.matcher) then
    for _, line in ipairs((text.lines(block.message))) do
      page:add({ { line } }, outline.row(block))
    end
  end
end

---@param review regraft.Review
---@return fun(page: regraft.Page, block: regraft.Block)
function M.writer(review)
  local reply = vim.split(review.text:gsub("\r\n?", "\n"), "\n")
  local documents = {}
  return function(page, block)
    add_caption(page, block)
    if not protocol.has_failed(block) then
      return
    end
    add_quote(page, block, reply)
    for number, candidate in ipairs(block.candidates) do
      local row = outline.row(block, number)
      documents[candidate.uri] = documents[candidate.uri] or read(candidate.uri)
      page:gap()
      page:add(outline.candidate(block, number, review), row)
      add_place(page, row, candidate.range, documents[candidate.uri])
    end
  end
end

return M
