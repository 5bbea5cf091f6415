--- :Regraft prompt
local buffers = require("regraft.buffers")
local client = require("regraft.client")
local clipboard = require("regraft.clipboard")
local config = require("regraft.config")
local project = require("regraft.project")
local report = require("regraft.report")

local M = {}

--- Where the server has the end of the first lines. It also ends a line at a lone CR.
---@param count integer
---@return lsp.Position
local function position_after(count)
  local lone_returns = 0
  for _, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, count, true)) do
    lone_returns = lone_returns + select(2, line:sub(1, -2):gsub("\r", ""))
  end
  return { line = count + lone_returns, character = 0 }
end

--- Copies the prompt for the current file, or for some of its lines.
---@param lines? regraft.Lines
function M.copy(lines)
  local path = buffers.path(vim.api.nvim_get_current_buf())
    or report.refuse("This buffer is no file, so a reply could not name it.")
  local prompt = client.prompt({
    uri = vim.uri_from_fname(path),
    range = lines
      and { start = position_after(lines.first - 1), ["end"] = position_after(lines.last) },
    model = config.current.model,
    format = config.current.format,
  }, project.folders(path))
  clipboard.copy(prompt.text, "the prompt for " .. prompt.subject)
end

return M
