firmware "../../build/firmware/hat.elf"

local hat = require "_hat"

local function reach_top_speed(game)
  hat.start_in_the_open(game)
  game:hold("right")
  game:run(12)
  game:release()
end

scenario("speed builds by skipping ever fewer frames, and only then by two pixels",
  { catches = { "../../build/firmware/hat-judder.elf" } },
  function(game)
    hat.start_in_the_open(game)
    game:hold("right")
    expect(hat.changes(game, "x", 12), "steps"):equals(hat.RUN_UP)
    expect(hat.changes(game, "x", 4), "steps at top speed"):equals { 2, 2, 2, 2 }
    expect(game.screen):matches("../../fixtures/hat/run-up.png")
  end)

scenario("left is the mirror of right", function(game)
  expect(hat.body(game):measure_run().asymmetry):equals(0)
end)

scenario("letting go passes back down the same steps, to rest", function(game)
  reach_top_speed(game)
  expect(hat.changes(game, "x", 10), "steps"):equals { 1, 1, 0, 1, 0, 0, 1, 0, 0, 0 }
  expect(hat.changes(game, "x", 5), "steps at rest"):equals { 0, 0, 0, 0, 0 }
end)

scenario("pressing the other way brakes harder, by two gears a step", function(game)
  reach_top_speed(game)
  game:hold("left")
  expect(hat.changes(game, "x", 7), "steps"):equals { 1, 0, 1, 0, 0, 0, -1 }
end)

scenario("in the air, left and right have their full effect", function(game)
  hat.start_in_the_open(game)
  game:hold("a", "right")
  expect(hat.changes(game, "x", 12), "steps"):equals(hat.RUN_UP)

  game:release("right")
  game:hold("left")
  expect(hat.changes(game, "x", 7), "steps while braking"):equals { 1, 0, 1, 0, 0, 0, -1 }
  expect(game.vars.hat.footing):equals("AIR")
end)

scenario("in the air there is no drift: the hat keeps its arc",
  { catches = { "../../build/firmware/hat-air-friction.elf" } },
  function(game)
    reach_top_speed(game)
    game:hold("a", "right")
    game:run(1)
    game:release("right")

    local from = game.vars.hat.x
    game:run(20)
    expect(game.vars.hat.x - from, "pixels flown"):equals(20 * 2)
    expect(game.screen):matches("../../fixtures/hat/arc.png")
  end)
