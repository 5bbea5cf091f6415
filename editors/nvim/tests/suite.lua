--- Runs every `*_test.lua` in this Neovim, against the real server.
local folder = vim.fn.fnamemodify(arg[0], ":p:h")
package.path = folder .. "/?.lua;" .. package.path

io.stdout:setvbuf("line")

local user = require("user")
local version = ("Neovim %d.%d"):format(vim.version().major, vim.version().minor)

local passed, failed = 0, 0
for _, path in ipairs(vim.fn.glob(folder .. "/*_test.lua", true, true)) do
  for name, test in vim.spairs(dofile(path)) do
    local title = ("%s: %s"):format(vim.fs.basename(path), name)
    if title:find(vim.env.ONLY or "", 1, true) then
      local ok, failure = xpcall(user.session, debug.traceback, test)
      if ok then
        passed = passed + 1
      else
        failed = failed + 1
        io.write(("FAILED in %s: %s\n%s\n\n"):format(version, title, failure))
      end
    end
  end
end
io.write(("%s: %d ok, %d not ok\n"):format(version, passed, failed))
