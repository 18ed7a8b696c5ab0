-- The published game "Not Just a Hat Rack", of which only three bytes are known. It is not part of
-- this project, so name its HEX file:
--   ardujig test scenarios/hat/_published.lua --firmware "Not Just a Hat Rack.hex"
local LEVELS, LEAST_FINISHED = 40, 25

local VARS = { x = { at = 0x27B, type = "u8" }, y = { at = 0x27C, type = "u8" }, level = { at = 0x282, type = "u8" } }

scenario("a search finishes the levels of the published game", { vars = VARS }, function(game)
  local vars = game.vars
  game:play "57\n1 a\n6\n1 a\n1\n"

  local function coarsely() return vars.level, vars.x // 4, vars.y // 4 end
  -- Tight jumps need the exact place, and which way the hat is moving.
  local function finely()
    local memo = game.memo
    local across, down = vars.x - (memo.x or 0), vars.y - (memo.y or 0)
    memo.x, memo.y = vars.x, vars.y
    return vars.level, vars.x // 2, vars.y // 2, across, math.max(-1, math.min(down, 1))
  end

  local finished = 0
  while finished < LEVELS do
    local level = vars.level
    local keys
    for _, cell in ipairs { coarsely, finely } do
      keys = keys or game:explore {
        cell = cell,
        goal = function() return vars.level == level + 1 end,
        depth = 3000,
        effort = 200000, shrink = 0,
      }
    end
    if not keys then break end
    finished = finished + 1
    print(("level %d: found after %d frames"):format(finished, game.last_search.frames))
    game:play(keys)
  end
  print(("finished %d of %d levels"):format(finished, LEVELS))
  expect(finished):at_least(LEAST_FINISHED)
end)
