-- Drag, springs and the water's surface.
firmware "../../build/firmware/slopes.elf"

local slopes = require "_slopes"
local speed, gain, STEP = slopes.speed, slopes.gain, slopes.STEP

local GRAVITY, WATER_GRAVITY = 0.21875, 0.0625

local DRAGS = {
  { name = "rising at 4 there is no drag", y_speed = -4, loss = 0 },
  { name = "rising just slower than 4 he loses 1/32", y_speed = -4 + STEP, loss = 4 / 32 },
  { name = "barely rising he loses 1/32", y_speed = -STEP, loss = 4 / 32 },
  { name = "once he stops rising there is no drag", y_speed = 0, loss = 0 },
}

for _, case in ipairs(DRAGS) do
  scenario(case.name, function(game)
    slopes.start_in_the_air(game, 100, 40, 4, case.y_speed)
    expect(-gain(game, "x"), "speed lost"):equals(case.loss)
  end)
end

local SPRINGS = {
  { colour = "yellow", x = 3168, speed = 10 },
  { colour = "red", x = 3520, speed = 16 },
}

for _, spring in ipairs(SPRINGS) do
  scenario(("a %s spring gives %d, with no button held"):format(spring.colour, spring.speed), function(game)
    local runner = slopes.start_at(game, { x = spring.x - 12, y = 128 })
    game:hold("right")
    game:run_until(function() return not runner.grounded end)
    game:release()
    expect(speed(game, "y")):equals(-spring.speed)
    expect(game.screen):matches(("../../fixtures/slopes/%s-spring.png"):format(spring.colour))
    expect(gain(game, "y"), "uncapped"):equals(GRAVITY)
  end)
end

scenario("entering water halves horizontal speed and quarters vertical speed", function(game)
  local runner = slopes.start_in_the_air(game, 2300, slopes.WATER_Y - 4, 4, 4)
  game:run(1)
  expect(runner.y):equals(slopes.WATER_Y)
  expect(runner.under_water, "under water, on the line"):equals(false)

  game:run(1)
  expect(runner.under_water, "under water, past it"):equals(true)
  expect(speed(game, "x")):equals(4 / 2)
  expect(speed(game, "y")):equals((4 + 2 * GRAVITY) / 4)
  expect(game.screen):matches("../../fixtures/slopes/splash.png")
end)

scenario("leaving water doubles vertical speed", function(game)
  local runner = slopes.start_in_the_air(game, 2300, slopes.WATER_Y + 1, 2, -4)
  game:run(1)
  expect(runner.under_water):equals(false)
  expect(speed(game, "x")):equals(2)
  expect(speed(game, "y")):equals((-4 + WATER_GRAVITY) * 2)
end)

scenario("a steep flight from a spring is no pop", function(game)
  game:tap("a")
  game:body { x = "runner.x", y = "runner.y" }:check { keys = [[
    1 left
    3
    743 right
    1
    12 left
    58 right
  ]] }
end)
