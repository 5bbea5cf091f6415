--- Finding the server's program.
local config = require("regraft.config")

local M = {}

M.INSTALL = "Install it with `pipx install .` in a clone of Regraft, "
  .. "or give its path as `cmd` to setup(). See :help regraft-install"

--- The `cmd` option, whose default is looked up on PATH.
---@return string[]? command
---@return string? fault
function M.find()
  local command = vim.deepcopy(assert(config.current.cmd))
  local program = vim.fn.exepath(vim.fs.normalize(command[1]))
  if program == "" then
    return nil, ("Cannot find the server, `%s`."):format(command[1])
  end
  command[1] = program
  return command
end

---@return string
function M.log_path()
  return require("vim.lsp.log").get_filename()
end

return M
