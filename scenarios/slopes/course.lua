firmware "../../build/firmware/slopes.elf"

local slopes = require "_slopes"

scenario("the title waits for A", function(game)
  game:run(10)
  expect(game.vars.mode):equals("TITLE")
  expect(game.screen):matches("../../fixtures/slopes/title.png")
  game:tap("a")
  expect(game.vars.mode):equals("PLAYING")
end)

scenario("the view scrolls to keep him in the middle, but not past the start", function(game)
  local runner = slopes.start_at(game, { x = 128, y = 128 })
  game:run(1)
  expect(game.vars.camera.x):equals(0)
  runner.x = 129
  game:run(1)
  expect(game.vars.camera.x):equals(1)
  runner.x = 127
  game:run(1)
  expect(game.vars.camera.x):equals(0)
end)

scenario("a ring is taken once", function(game)
  slopes.start_at(game, { x = 14 * 16, y = 128 })
  game:run(3)
  expect(game.vars.rings):equals(1)
  expect(game.screen):matches("../../fixtures/slopes/ring.png")
end)

scenario("a recording runs from end to end, within budget", function(game)
  game:run(1)
  game:budget(slopes.BUDGET)
  local run = game:measure(function() game:play("../../fixtures/slopes/end-to-end.keys") end)

  expect(game.vars.mode):equals("FINISHED")
  expect(game.vars.runner.x):at_least(4000)
  expect(game.screen):matches("../../fixtures/slopes/goal.png")
  expect(run):no_slower_than("../../fixtures/slopes/end-to-end.baseline", 15)

  game:tap("a")
  expect(game.vars.mode):equals("TITLE")
end)
