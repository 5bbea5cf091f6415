--- The one connection to regraft-lsp, which every file buffer shares.
local buffers = require("regraft.buffers")
local compat = require("regraft.compat")
local lenses = require("regraft.lenses")
local project = require("regraft.project")
local protocol = require("regraft.protocol")
local report = require("regraft.report")
local server = require("regraft.server")

local api, call = vim.api, compat.call

local M = {}

local AUTO_ATTACH_BYTES = 1e6
local SERVER_LIMIT_BYTES = 20e6
local QUIET_WAIT_MS = 300
local FOREVER_MS = 2 ^ 31 - 1

---@type integer?
local client_id

--- The workspace folders that the server has now.
---@type string[]
local folders = {}

---@return vim.lsp.Client?
function M.running()
  local client = client_id and vim.lsp.get_client_by_id(client_id)
  return client and not call(client, "is_stopped") and client or nil
end

---@param paths string[]
---@return lsp.WorkspaceFolder[]
local function as_workspace_folders(paths)
  return vim.tbl_map(function(path)
    return { uri = vim.uri_from_fname(path), name = path }
  end, paths)
end

---@param paths string[]
local function use_folders(paths)
  local client = M.running()
  if not (client and client.initialized) or vim.deep_equal(paths, folders) then
    return
  end
  -- In two steps, since the order of the folders matters and they may overlap.
  for _, event in ipairs({
    { removed = as_workspace_folders(folders), added = {} },
    { removed = {}, added = as_workspace_folders(paths) },
  }) do
    call(client, "notify", "workspace/didChangeWorkspaceFolders", { event = event })
  end
  folders = paths
end

--- Between requests, the server's own diagnostics and lenses go by the current directory.
local function use_current_directory()
  use_folders(project.folders())
end

--- Makes the server drop its copy of a buffer. The next request sends it afresh.
---@param buf integer
function M.detach(buf)
  if client_id and vim.lsp.buf_is_attached(buf, client_id) then
    vim.lsp.buf_detach_client(buf, client_id)
  end
end

local function watch_editor()
  local group = api.nvim_create_augroup("regraft.client", {})
  api.nvim_create_autocmd("DirChanged", { group = group, callback = use_current_directory })
  -- Left to itself, Neovim keeps a renamed buffer open under its old name, and 0.10 reads a
  -- buffer that it has freed.
  api.nvim_create_autocmd({ "BufFilePre", "BufUnload" }, {
    group = group,
    callback = function(event)
      M.detach(event.buf)
    end,
  })
end

---@param command string[]
local function start(command)
  folders = project.folders()
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.workspace.codeLens = { refreshSupport = true }
  client_id = compat.start_client({
    name = "regraft",
    cmd = command,
    workspace_folders = as_workspace_folders(folders),
    capabilities = capabilities,
    handlers = { ["workspace/codeLens/refresh"] = lenses.on_refresh },
    init_options = { reviewCommand = "regraft.review" },
    commands = {
      ["regraft.review"] = vim.schedule_wrap(function(request)
        require("regraft.command").review(protocol.without_nulls(request.arguments[1]))
      end),
    },
    -- Incremental changes go astray at a lone CR, or where the last line has no ending.
    flags = { allow_incremental_sync = false, debounce_text_changes = 300 },
    on_init = use_current_directory,
  })
  watch_editor()
end

---@param buf integer
---@param most_bytes number
---@return boolean
local function is_text_file(buf, most_bytes)
  return buffers.path(buf) ~= nil
    and not vim.bo[buf].binary
    and api.nvim_buf_get_offset(buf, api.nvim_buf_line_count(buf)) <= most_bytes
end

--- Says nothing if the server is absent: the first review will.
---@param buf integer
function M.auto_attach(buf)
  if not is_text_file(buf, AUTO_ATTACH_BYTES) then
    return
  end
  local command = not client_id and server.find()
  if command then
    start(command)
  end
  local client = M.running()
  if client then
    vim.lsp.buf_attach_client(buf, client.id)
  end
end

--- Blocks like :make does, so that no key meant for a file can land in the preview.
---@param is_done fun(): boolean?
local function wait(is_done)
  local function is_over()
    return is_done() or not M.running()
  end
  local over, why = vim.wait(QUIET_WAIT_MS, is_over, 5)
  if why == -1 then
    api.nvim_echo({ { "Regraft: Working... (CTRL-C cancels)" } }, false, {})
    vim.cmd.redraw()
    over = vim.wait(FOREVER_MS, is_over, 5)
    api.nvim_echo({ { "" } }, false, {})
  end
  if not over then
    report.refuse("Cancelled.")
  elseif not is_done() then
    report.refuse(("The server stopped. Its log is %s"):format(server.log_path()))
  end
end

---@return vim.lsp.Client
local function connect()
  if not M.running() then
    local command, fault = server.find()
    if not command then
      report.refuse(("%s %s"):format(fault, server.INSTALL))
    end
    start(assert(command))
  end
  wait(function()
    local client = M.running()
    return client and client.initialized
  end)
  return assert(M.running())
end

---@param client vim.lsp.Client
local function attach_all(client)
  for _, buf in ipairs(api.nvim_list_bufs()) do
    if is_text_file(buf, SERVER_LIMIT_BYTES) then
      buffers.check_disk(buf)
      vim.lsp.buf_attach_client(buf, client.id)
    end
  end
end

---@param client vim.lsp.Client
---@param params lsp.ExecuteCommandParams
---@return any
local function execute(client, params)
  local answer
  -- With no buffer named, the pending changes of all buffers are sent first.
  local _, id = call(client, "request", "workspace/executeCommand", params, function(fault, result)
    answer = { fault = fault, result = result }
  end)
  local answered, failure = pcall(wait, function()
    return answer ~= nil
  end)
  if not answered and M.running() then
    call(client, "cancel_request", id)
  end
  use_current_directory()
  if not answered then
    error(failure, 0)
  elseif answer.fault then
    report.refuse(answer.fault.message)
  end
  return protocol.without_nulls(answer.result)
end

--- Runs one of the server's commands against the buffers as they are now.
---@param command string
---@param arguments table
---@param within string[] The workspace folders.
---@return any
local function ask(command, arguments, within)
  local client = connect()
  attach_all(client)
  use_folders(within)
  return execute(client, { command = command, arguments = { arguments } })
end

---@param arguments table
---@param within string[]
---@return regraft.Plan
function M.preview(arguments, within)
  return ask("regraft.preview", arguments, within)
end

---@param arguments table
---@param within string[]
---@return { text: string, subject: string }
function M.prompt(arguments, within)
  return ask("regraft.prompt", arguments, within)
end

return M
