--- The public interface. Every other module is private.
local M = {}

---@param options? regraft.Options
function M.setup(options)
  local config = require("regraft.config")
  config.set(options or {})

  local group = vim.api.nvim_create_augroup("regraft.setup", {})
  if not config.current.auto_attach then
    return
  end
  ---@param buf integer
  local function attach(buf)
    -- Later, so that opening a file never waits for the server.
    vim.schedule(function()
      require("regraft.client").auto_attach(buf)
    end)
  end
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost" }, {
    group = group,
    callback = function(event)
      attach(event.buf)
    end,
  })
  vim.iter(vim.api.nvim_list_bufs()):each(attach)
end

return M
