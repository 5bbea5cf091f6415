--- Handing text to the user, for a chat.
local report = require("regraft.report")

local M = {}

--- Without a clipboard tool, the unnamed register still gets it.
---@param text string
---@param name string For the message, such as "the repair prompt".
function M.copy(text, name)
  local has_clipboard = vim.fn.has("clipboard") == 1
  vim.fn.setreg('"', text)
  if has_clipboard then
    vim.fn.setreg("+", text)
  end
  report.info(("%s %s."):format(has_clipboard and "Copied" or "Yanked", name))
end

return M
