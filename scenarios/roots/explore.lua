-- The frame that builds too much, found from the budget alone.
firmware "../../build/firmware/roots.elf"

local roots = require "_roots"

scenario("no way down breaks a frame's budget",
  { catches = { "../../build/firmware/roots-spike.elf" } },
  function(game)
    local root = game.vars.root
    game:run(1)
    game:budget(roots.BUDGET)
    game:tap("a")
    game:explore {
      buttons = { "left", "right" },
      -- A withered root goes nowhere, so all such places are one.
      cell = function()
        if game.vars.mode ~= "PLAYING" then return game.vars.mode end
        return root.x // 8, root.depth // 4
      end,
      depth = 3000,
      effort = 10000, shrink = 1000,
    }
  end)
