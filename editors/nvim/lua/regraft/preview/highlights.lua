--- The preview's colours. All are defaults, which a colour scheme or the user may replace.
local api = vim.api

local M = {}

local LINKS = {
  RegraftFile = "Directory",
  RegraftHeading = "Folded",
  RegraftSymbol = "Title",
  RegraftMuted = "Comment",
  RegraftKey = "Special",
  RegraftReady = "DiagnosticOk",
  RegraftReview = "DiagnosticWarn",
  RegraftFailed = "DiagnosticError",
  RegraftProblem = "DiagnosticWarn",
  RegraftAddSign = "Added",
  RegraftDeleteSign = "Removed",
}

--- Many themes give the diff groups a foreground or reverse video, which would hide the syntax
--- colours. With true colour, the background is tinted with the theme's own colours instead.
local TINTS = {
  RegraftAdd = { colour = "Added", strength = 0.14, fallback = "DiffAdd" },
  RegraftAddText = { colour = "Added", strength = 0.32, fallback = "DiffText" },
  RegraftDelete = { colour = "Removed", strength = 0.14, fallback = "DiffDelete" },
  RegraftDeleteText = { colour = "Removed", strength = 0.32, fallback = "DiffText" },
  RegraftCandidate = { colour = "Changed", strength = 0.14, fallback = "DiffChange" },
}

---@param base integer
---@param colour integer
---@param strength number
---@return integer
local function blend(base, colour, strength)
  local result = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local from, to = math.floor(base / unit) % 256, math.floor(colour / unit) % 256
    result = result + math.floor(from + (to - from) * strength) * unit
  end
  return result
end

---@param name string
local function resolved(name)
  return api.nvim_get_hl(0, { name = name, link = false })
end

function M.define()
  for name, target in pairs(LINKS) do
    api.nvim_set_hl(0, name, { link = target, default = true })
  end
  local base = resolved("Normal").bg or (vim.o.background == "dark" and 0x101010 or 0xFFFFFF)
  for name, tint in pairs(TINTS) do
    local colour = vim.o.termguicolors and resolved(tint.colour).fg
    local look = colour and { bg = blend(base, colour, tint.strength) } or { link = tint.fallback }
    api.nvim_set_hl(0, name, vim.tbl_extend("error", look, { default = true }))
  end
end

return M
