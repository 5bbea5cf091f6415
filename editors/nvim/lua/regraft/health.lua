--- :checkhealth regraft
local client = require("regraft.client")
local config = require("regraft.config")
local project = require("regraft.project")
local server = require("regraft.server")

local health = vim.health

local M = {}

local VERSION_TIMEOUT_MS = 20000

local function check_server()
  local command, fault = server.find()
  if not command then
    return health.error(assert(fault), server.INSTALL)
  end
  local started, process = pcall(vim.system, vim.list_extend(command, { "--version" }))
  local result = started and process:wait(VERSION_TIMEOUT_MS) or { stderr = process }
  if result.code == 0 then
    health.ok(("%s at %s"):format(vim.trim(result.stdout), command[1]))
  else
    health.error(("%s does not run: %s"):format(command[1], result.stderr), server.INSTALL)
  end
  health.info(client.running() and "The server is running." or "The server starts on first use.")
  health.info("Log: " .. server.log_path())
end

function M.check()
  health.start("Regraft")
  if vim.fn.has("nvim-0.10") == 0 then
    return health.error("Regraft needs Neovim 0.10 or later.")
  end
  for _, fault in ipairs(config.faults) do
    health.error(fault, "See :help regraft-options")
  end
  check_server()
  health.info("Project: " .. table.concat(project.folders(), ", "))
  if vim.fn.has("clipboard") == 1 then
    health.ok("The clipboard can be read.")
  else
    health.warn("No clipboard tool.", "See :help clipboard, or use :Regraft buffer")
  end
end

return M
