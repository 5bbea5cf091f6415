local M = {}

---@class regraft.Options
---@field cmd? string[] The server and its arguments.
---@field auto_attach? boolean Attach to files as they open, for code actions and diagnostics.
---@field model? string The model that prompts are for, which decides their format.
---@field format? string The format that prompts ask for, whatever the model.

local DEFAULTS = { cmd = { "regraft-lsp" }, auto_attach = true }

---@param value any
---@return boolean
local function is_name(value)
  return type(value) == "string" and value ~= ""
end

local RULES = {
  cmd = {
    expected = 'a list of strings, such as { "regraft-lsp" }',
    accepts = function(value)
      return vim.islist(value)
        and #value > 0
        and vim.iter(value):all(function(word)
          return type(word) == "string"
        end)
    end,
  },
  auto_attach = {
    expected = "true or false",
    accepts = function(value)
      return type(value) == "boolean"
    end,
  },
  model = { expected = 'a name, such as "claude"', accepts = is_name },
  format = { expected = 'a name, such as "udiff"', accepts = is_name },
}

---@type regraft.Options
M.current = DEFAULTS

--- What was wrong with the last options, for :checkhealth.
---@type string[]
M.faults = {}

--- A bad option is reported and keeps its default.
---@param options regraft.Options
function M.set(options)
  M.current, M.faults = vim.deepcopy(DEFAULTS), {}
  for name, value in vim.spairs(options) do
    local rule = RULES[name]
    if not rule then
      table.insert(M.faults, ("There is no option `%s`."):format(name))
    elseif not rule.accepts(value) then
      table.insert(M.faults, ("The option `%s` must be %s."):format(name, rule.expected))
    else
      M.current[name] = value
    end
  end
  for _, fault in ipairs(M.faults) do
    require("regraft.report").warn(fault)
  end
end

return M
