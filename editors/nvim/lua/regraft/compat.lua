--- What differs between the supported versions of Neovim.
---@diagnostic disable: deprecated
local M = {}

local IS_OLDEST = vim.fn.has("nvim-0.11") == 0

M.diff = vim.text.diff or vim.diff

--- Neovim 0.10 calls a client's functions with a dot, and later versions with a colon.
---@param client vim.lsp.Client
---@param name string
function M.call(client, name, ...)
  if IS_OLDEST then
    return client[name](...)
  end
  return client[name](client, ...)
end

--- Starts a client and attaches it to no buffer.
---@param config vim.lsp.ClientConfig
---@return integer? id
function M.start_client(config)
  if IS_OLDEST then
    return (vim.lsp.start_client(config))
  end
  return vim.lsp.start(config, { attach = false })
end

---@param lenses lsp.CodeLens[]
---@param context lsp.HandlerContext Of the request for them.
function M.show_lenses(lenses, context)
  if not vim.lsp.codelens.enable then
    vim.lsp.codelens.on_codelens(nil, lenses, context)
  elseif vim.lsp.codelens.is_enabled({ bufnr = context.bufnr }) then
    vim.lsp.codelens.on_refresh(nil, nil, context)
  elseif #lenses > 0 then -- it turns on every server's lenses, so only in a reply
    vim.lsp.codelens.enable(true, { bufnr = context.bufnr })
  end
end

return M
