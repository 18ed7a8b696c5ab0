-- The ground is built as the root goes down: in time, within budget, and for ever.
firmware "../../build/firmware/roots.elf"

local roots = require "_roots"
local pilot = require "_pilot"

scenario("chunks are built before the view reaches them",
  { catches = { "../../build/firmware/roots-late.elf" } },
  function(game)
    roots.start(game)
    game:always("the ground is built to below the view", function()
      local view_bottom = game.vars.root.depth - roots.TIP_ROW + roots.VIEW
      return game.vars.ground.chunks_built * roots.CHUNK > view_bottom
    end)
    pilot.descend(game, pilot.plan(game), 4 * roots.CHUNK)
    expect(game.screen):matches("../../fixtures/roots/deep.png")
  end)

scenario("building the ground never breaks a frame's budget",
  { catches = { "../../build/firmware/roots-spike.elf" } },
  function(game)
    roots.start(game)
    local plan = pilot.plan(game)
    local descent = game:measure(function() pilot.descend(game, plan, 4 * roots.CHUNK) end)
    expect(game.vars.root.depth):equals(4 * roots.CHUNK)
    expect(descent):no_slower_than("../../fixtures/roots/descent.baseline", 15)
  end)

-- The templates of the first chunks, and the grain of their dirt.
local function world(game, seed)
  game:reset()
  roots.start(game, seed)
  local words = {}
  for n = 0, game.vars.ground.chunks_built - 1 do
    local chunk = roots.chunk(game, n)
    table.insert(words, ("%d (%d,%d)"):format(chunk.template, chunk.specks[0].x, chunk.specks[0].y))
  end
  return table.concat(words, " ")
end

scenario("one seed gives one world, and two seeds give two", function(game)
  local first = world(game, 1)
  expect(world(game, 1), "the same seed"):equals(first)
  expect(world(game, 2), "another seed"):differs(first)
end)

scenario("each game takes a new seed from the board's noise", function(game)
  game:run(1)
  local first = game.vars.seed
  game.vars.mode = "WITHERED"
  game:tap("a")
  expect(game.vars.seed):differs(first)
end)

scenario("20,000 frames down, stack and RAM use are what they were at the top", function(game)
  local RAM_START, RAM_END, PAINT = 0x100, 0xAFF, 0xA5
  roots.start(game)
  local plan = pilot.plan(game)
  local early = game:measure(function() pilot.descend(game, plan, 1000) end)

  -- Paint all the RAM that neither the static data nor the stack has needed so far.
  local from, to = RAM_START + game.size.ram, RAM_END - early.stack
  for address = from, to do
    game:poke(address, PAINT)
  end
  local late = game:measure(function() pilot.descend(game, plan, 9000) end)

  expect(early.frames + late.frames):equals(20000)
  expect(game.vars.root.depth):equals(20000 // 2)
  expect(late.stack, "peak stack"):at_most(early.stack)
  for address = from, to do
    expect(game:peek(address), "a byte of free RAM"):equals(PAINT)
  end
end)
