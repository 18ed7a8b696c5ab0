-- Build the game with `@BUILD_COMMAND@`, and run this with `ardujig test`.
firmware "../build/game.elf"

-- `check` finds stray pointers, unset values and the like, with no expectation written.
-- Link-time optimisation loses inherited members and fixed-point types; the objects keep them.
local options = { check = true, types = "../build/.objects" }
-- @FLASH@

scenario("starts and draws", options, function(game)
  game:run_until(function() return game.screen:lit() > 0 end)
  game:run_ms(4000) -- Past the logo. A freeze, or a fault such as a stack overflow, fails it.

  -- Next, play a little and say what must be true. `ardujig vars build/game.elf` lists the names,
  -- and `ardujig test --update` writes the picture.
  --
  --   game:budget { work = 256000 }
  --   game:run()
  --   game:tap("a")
  --   game:hold("right")
  --   game:run(30)
  --   expect(game.vars.player.x):at_least(20)
  --   expect(game.screen):matches("first-steps.png")
end)
