--- Shows the lenses that say where a reply's blocks land. Neovim asks for none by itself.
local compat = require("regraft.compat")

local M = {}

local MAY_HOLD_A_REPLY = { markdown = true, text = true, [""] = true }

---@param client vim.lsp.Client
---@param buf integer
local function refresh(client, buf)
  local params = { textDocument = { uri = vim.uri_from_bufnr(buf) } }
  compat.call(client, "request", "textDocument/codeLens", params, function(fault, lenses, context)
    if not fault and vim.api.nvim_buf_is_loaded(buf) then
      compat.show_lenses(type(lenses) == "table" and lenses or {}, context)
    end
  end, buf)
end

--- Answers `workspace/codeLens/refresh`, which the server sends when it has planned a reply.
---@param context lsp.HandlerContext
function M.on_refresh(_, _, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  for buf in pairs(client.attached_buffers) do
    if vim.api.nvim_buf_is_loaded(buf) and MAY_HOLD_A_REPLY[vim.bo[buf].filetype] then
      refresh(client, buf)
    end
  end
  return vim.NIL
end

return M
