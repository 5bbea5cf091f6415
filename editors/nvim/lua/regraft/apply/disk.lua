--- The few things that reach the disk before the user saves.
local report = require("regraft.report")

local uv = vim.uv

local M = {}

--- Takes the results of a `vim.uv` call.
---@param result any
---@param fault? string
local function check(result, fault)
  if not result then
    report.refuse(("%s."):format(fault))
  end
end

---@param path string
---@return boolean
function M.exists(path)
  return uv.fs_lstat(path) ~= nil
end

---@param path string
---@return boolean
function M.is_link(path)
  return uv.fs_readlink(path) ~= nil
end

--- Changes when the file is written, and not when it is moved.
---@param path string
---@return table?
function M.stamp(path)
  local stat = uv.fs_stat(path)
  return stat and { stat.size, stat.mtime }
end

---@param path string
---@return string[] folders Those above the path that do not exist, from the innermost.
function M.missing_folders(path)
  local missing = {}
  for folder in vim.fs.parents(path) do
    if M.exists(folder) then
      break
    end
    table.insert(missing, folder)
  end
  return missing
end

---@param path string
function M.make_folders(path)
  for folder in vim.iter(M.missing_folders(path)):rev() do
    check(uv.fs_mkdir(folder, tonumber("777", 8)))
  end
end

---@param folders string[]
function M.remove_if_empty(folders)
  for _, folder in ipairs(folders) do
    uv.fs_rmdir(folder)
  end
end

---@param from string
---@param to string
function M.move(from, to)
  M.make_folders(to)
  check(uv.fs_rename(from, to))
end

---@param from string
---@param to string
local function copy(from, to)
  local target = uv.fs_readlink(from)
  if target then
    check(uv.fs_symlink(target, to))
  else
    check(uv.fs_copyfile(from, to, { excl = true }))
  end
end

--- The copy lasts until Neovim exits, as the undo history does.
---@param path string
---@return fun() put_back
function M.remove(path)
  local backup = vim.fn.tempname()
  copy(path, backup)
  check(uv.fs_unlink(path))
  return function()
    M.make_folders(path)
    copy(backup, path)
  end
end

return M
