--- One reply under review: what the user has decided, and the plan that follows from it.
local apply = require("regraft.apply")
local buffers = require("regraft.buffers")
local client = require("regraft.client")
local project = require("regraft.project")
local protocol = require("regraft.protocol")
local report = require("regraft.report")

---@class regraft.Decisions
---@field skip table<integer, true?>
---@field choices table<integer, integer?>

---@class regraft.Review
---@field reply regraft.Reply
---@field folders string[]
---@field root string The outermost folder, which paths are shown from.
---@field text string The reply as it was planned.
---@field plan regraft.Plan
---@field decisions regraft.Decisions
local Review = {}
Review.__index = Review

--- Anything else is no JSON, and the server could not even answer.
---@param text string
---@return boolean
local function is_utf8(text)
  local wide = vim.iconv(text, "utf-8", "utf-16le")
  return wide ~= nil and vim.iconv(wide, "utf-16le", "utf-8") == text
end

---@param reply regraft.Reply
---@param offer? { planId?: string, skip?: integer[] } From a code action or a lens.
---@return regraft.Review
---@return boolean fresh False if the offer was out of date.
function Review.start(reply, offer)
  offer = offer or {}
  local folders = project.folders(reply.active)
  local self = setmetatable({ reply = reply, folders = folders, root = folders[#folders] }, Review)
  local decisions = { skip = {}, choices = {} }
  for _, index in ipairs(offer.skip or {}) do
    decisions.skip[index] = true
  end
  local fresh = self:replan(decisions, offer.planId)
  if #self.plan.blocks == 0 then
    local is_plain = self.plan.reason == "no_blocks"
    report.refuse(is_plain and ("No edits in %s."):format(reply.name) or self.plan.message)
  end
  return self, fresh
end

--- Like the methods below, it returns false if a file or the reply had changed. The review then
--- holds a new plan, which the user has yet to see.
---@param index integer
---@return boolean fresh
function Review:toggle(index)
  local decisions = vim.deepcopy(self.decisions)
  decisions.skip[index] = not decisions.skip[index] or nil
  return self:replan(decisions, self.plan.planId)
end

--- Choosing the chosen candidate takes the choice back.
---@param index integer
---@param candidate integer
---@return boolean fresh
function Review:choose(index, candidate)
  local decisions = vim.deepcopy(self.decisions)
  decisions.choices[index] = decisions.choices[index] ~= candidate and candidate or nil
  decisions.skip[index] = nil
  return self:replan(decisions, self.plan.planId)
end

---@return boolean fresh
function Review:refresh()
  return self:replan(self.decisions, self.plan.planId)
end

--- Applies the blocks that resolved.
---@return boolean fresh
function Review:accept()
  if not self:refresh() then
    return false
  end
  local changed = apply.changed_file(self.plan.files)
  if changed then
    client.detach(assert(buffers.loaded(changed)))
    self:replan({ skip = self.decisions.skip, choices = {} })
    return false
  end
  apply.accept(self.plan)
  return true
end

---@return regraft.Block[]
function Review:failures()
  return vim.tbl_filter(protocol.has_failed, self.plan.blocks)
end

---@param uri string
---@return string
function Review:name(uri)
  return project.name(vim.uri_to_fname(uri), self.root)
end

---@private
---@param decisions regraft.Decisions
---@param plan_id? string
---@return boolean fresh
function Review:replan(decisions, plan_id)
  local text = self.reply.read()
  if not is_utf8(text) then
    report.refuse(("The text in %s is not UTF-8."):format(self.reply.name))
  end
  local plan = self:request(text, decisions, plan_id)
  local fresh = plan.reason ~= "stale_plan"
  if not fresh then
    -- A candidate's number may now mean another place, and in another reply so may a block's.
    decisions = { skip = text == self.text and decisions.skip or {}, choices = {} }
    plan = self:request(text, decisions)
  end
  self:keep_places(plan)
  self.text, self.plan, self.decisions = text, plan, decisions
  return fresh
end

--- The server does not look for a skipped block, which would then move about in the preview.
---@private
---@param plan regraft.Plan
function Review:keep_places(plan)
  for index, block in ipairs(plan.blocks) do
    local earlier = self.plan and self.plan.blocks[index]
    if earlier and block.status == "skipped" then
      block.uri, block.ranges, block.symbol = earlier.uri, earlier.ranges, earlier.symbol
    end
  end
end

---@private
---@param text string
---@param decisions regraft.Decisions
---@param plan_id? string
---@return regraft.Plan
function Review:request(text, decisions, plan_id)
  local choices = vim.empty_dict()
  for index, candidate in pairs(decisions.choices) do
    choices[tostring(index)] = candidate
  end
  return client.preview({
    text = text,
    replyUri = self.reply.document and vim.uri_from_fname(self.reply.document),
    uri = self.reply.active and vim.uri_from_fname(self.reply.active),
    skip = vim.tbl_keys(decisions.skip),
    choices = choices,
    planId = plan_id,
    withText = true,
  }, self.folders)
end

return Review
