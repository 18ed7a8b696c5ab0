firmware "../../build/firmware/hat.elf"

local hat = require "_hat"

local FRAME_CYCLES = 16 * 16000

scenario("the most crowded level keeps to its frame",
  { catches = { "../../build/firmware/hat-slow.elf" } },
  function(game)
    hat.start(game, 8)
    game:run(1)
    game:budget { work = FRAME_CYCLES }
    local crowded = game:measure(function() game:run(30) end)
    expect(crowded.period.mean, "cycles a frame"):near(FRAME_CYCLES, 100)
  end)

scenario("a recording plays from the title to the last rack, within budget", function(game)
  game:run(1)
  game:budget(hat.BUDGET)
  local run = game:measure(function() game:play("../../fixtures/hat/all-racks.keys") end)

  expect(game.vars.mode):equals("FINISHED")
  expect(game.vars.level):equals(8)
  expect(game.vars.deaths):equals(0)
  expect(game.screen):matches("../../fixtures/hat/finished.png")
  expect(run):no_slower_than("../../fixtures/hat/all-racks.baseline", 15)
end)
