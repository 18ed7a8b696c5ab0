-- The phantom door, found from a rule that says nothing of doors or of where to look.
firmware "../../build/firmware/doors.elf"

local doors = require "_doors"

local PATIENCE = 3
local AXES = {
  { name = "x", less = "left", more = "right", least = doors.LEFT, most = doors.RIGHT },
  { name = "y", less = "up", more = "down", least = doors.TOP, most = doors.BOTTOM },
}

-- The frames for which he has been steered along the axis, with floor ahead, and has not moved.
local function count_stuck_frames(game, axis)
  local at, held = game.vars.hero[axis.name], game.held
  local has_room = held[axis.less] and at > axis.least + 1 or held[axis.more] and at < axis.most - 1
  local is_steered = game.vars.mode == "PLAYING" and held[axis.less] ~= held[axis.more]
  local last = game.memo[axis.name]
  local frames = is_steered and has_room and last and last.at == at and last.frames + 1 or 0
  game.memo[axis.name] = { at = at, frames = frames }
  return frames
end

scenario("nothing holds the hero where there is floor ahead",
  { catches = { "../../build/firmware/doors-box.elf" } },
  function(game)
    local hero, memo = game.vars.hero, game.memo
    game:tap("a")
    game:always("he moves when he is steered", function()
      memo.stuck = math.max(count_stuck_frames(game, AXES[1]), count_stuck_frames(game, AXES[2]))
      return memo.stuck < PATIENCE
    end)
    game:explore {
      buttons = { "up", "down", "left", "right" },
      -- A step towards breaking the rule is somewhere new, so the search goes on from there.
      cell = function() return game.vars.room, hero.x // 16, hero.y // 16, memo.stuck end,
      effort = 8000, shrink = 1000,
    }
  end)
