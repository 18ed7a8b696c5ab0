-- The slanted ledge, found from a rule that knows nothing of the course.
firmware "../../build/firmware/slopes.elf"

local slopes = require "_slopes"

scenario("no slope pulls the runner down as he climbs it",
  { catches = { "../../build/firmware/slopes-ledge.elf" } },
  function(game)
    local runner, memo = game.vars.runner, game.memo
    game:tap("a")
    game:always("his feet do not sink while he runs uphill", function()
      local is_climbing = runner.grounded and memo.x and (runner.x - memo.x) * runner.angle > 0
      local has_sunk = is_climbing and memo.was_climbing and slopes.feet(game) > memo.feet
      memo.x, memo.feet, memo.was_climbing = runner.x, slopes.feet(game), is_climbing
      return not has_sunk
    end)
    game:explore {
      -- The rule is about running, so he neither jumps nor rolls.
      buttons = { "left", "right" },
      cell = function() return runner.x // 16 end,
      depth = 3000,
      effort = 15000, shrink = 1000,
    }
  end)
