-- The double jump, found from a rule of physics.
firmware "../../build/firmware/hat.elf"

scenario("no presses lift the hat in mid-air",
  { catches = { "../../build/firmware/hat-double-jump.elf" } },
  function(game)
    local hat, memo = game.vars.hat, game.memo
    game:always("it gains upward speed only from a floor or a wall", function()
      local is_lifted = memo.was_in_air and hat.rise > math.max(memo.rise, 0)
      memo.was_in_air, memo.rise = hat.footing == "AIR", hat.rise
      return not is_lifted
    end)
    game:explore {
      buttons = { "left", "right", "a" },
      cell = function() return game.vars.level, hat.x // 4, hat.y // 4 end,
      effort = 3000, shrink = 1000,
    }
  end)
