--- :Regraft and its subcommands.
local apply = require("regraft.apply")
local preview = require("regraft.preview")
local reply = require("regraft.reply")
local report = require("regraft.report")

local M = {}

---@type table<string, fun()>
local SUBCOMMANDS = {
  clipboard = function()
    preview.leave() -- a repaired reply is for the same file as the one before
    preview.open(reply.from_clipboard())
  end,
  buffer = function()
    preview.open(reply.from_buffer())
  end,
  selection = function()
    preview.open(reply.from_selection())
  end,
  undo = function()
    local files = apply.undo()
    report.info(("Took back the edit to %s."):format(report.counted(files, "file")))
  end,
}

---@param call { args: string, range: integer, line1: integer, line2: integer }
function M.run(call)
  report.guard(function()
    if call.range > 0 and call.args ~= "selection" then
      if call.args ~= "" and call.args ~= "buffer" then
        report.refuse(("`%s` takes no range."):format(call.args))
      end
      return preview.open(reply.from_lines(call.line1, call.line2))
    end
    local subcommand = SUBCOMMANDS[call.args == "" and "clipboard" or call.args]
    if not subcommand then
      report.refuse(("Expected one of: %s."):format(table.concat(M.complete(""), ", ")))
    end
    subcommand()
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
