--- The folders that a reply's paths are relative to.
local M = {}

---@param path string
---@param folder string
---@return string? relative
local function within(path, folder)
  local prefix = folder:gsub("[/\\]$", "") .. package.config:sub(1, 1)
  return vim.startswith(path, prefix) and path:sub(#prefix + 1) or nil
end

--- The Git repository of the file, or else of the current directory; and before it the current
--- directory, where that lies inside.
---@param file? string
---@return string[] folders From the innermost.
function M.folders(file)
  local cwd = vim.fn.getcwd()
  local repository = file and vim.fs.root(file, ".git") or vim.fs.root(cwd, ".git")
  if not repository then
    return { cwd }
  end
  return within(cwd, repository) and { cwd, repository } or { repository }
end

--- A path as the user knows it.
---@param path string
---@param root string
---@return string
function M.name(path, root)
  return within(path, root) or vim.fn.fnamemodify(path, ":~")
end

return M
