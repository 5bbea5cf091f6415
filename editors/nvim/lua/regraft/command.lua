--- :Regraft and its subcommands.
local apply = require("regraft.apply")
local preview = require("regraft.preview")
local prompt = require("regraft.prompt")
local reply = require("regraft.reply")
local report = require("regraft.report")

local M = {}

---@alias regraft.Lines { first: integer, last: integer } Counted from 1.

---@type table<string, fun(lines?: regraft.Lines)>
local SUBCOMMANDS = {
  clipboard = function()
    preview.leave() -- a repaired reply is for the same file as the one before
    preview.open(reply.from_clipboard())
  end,
  buffer = function(lines)
    preview.open(lines and reply.from_lines(lines.first, lines.last) or reply.from_buffer())
  end,
  selection = function()
    preview.open(reply.from_selection())
  end,
  prompt = prompt.copy,
  undo = function()
    local files = apply.undo()
    report.info(("Took back the edit to %s."):format(report.counted(files, "file")))
  end,
}

local TAKES_RANGE = { buffer = true, prompt = true, selection = true }

---@param call { args: string, range: integer, line1: integer, line2: integer }
function M.run(call)
  report.guard(function()
    local lines = call.range > 0 and { first = call.line1, last = call.line2 } or nil
    local name = call.args ~= "" and call.args or lines and "buffer" or "clipboard"
    if not SUBCOMMANDS[name] then
      report.refuse(("Expected one of: %s."):format(table.concat(M.complete(""), ", ")))
    elseif lines and not TAKES_RANGE[name] then
      report.refuse(("`%s` takes no range."):format(name))
    end
    SUBCOMMANDS[name](lines)
  end)
end

---@param lead string
---@return string[]
function M.complete(lead)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, vim.tbl_keys(SUBCOMMANDS))
  table.sort(names)
  return names
end

--- What the server's code actions and lenses ask for.
---@param arguments { replyUri?: string, planId?: string, skip?: integer[], uri?: string }
function M.review(arguments)
  report.guard(function()
    local source = arguments.replyUri and reply.from_document(vim.uri_to_bufnr(arguments.replyUri))
      or reply.from_clipboard(vim.uri_to_bufnr(arguments.uri))
    preview.open(source, arguments)
  end)
end

return M
