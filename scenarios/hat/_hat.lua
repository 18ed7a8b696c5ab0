-- What the scenarios of hat share. The figures are those of docs/games.md.
local hat = {}

hat.TILE = 8
-- Where the hat stands on the bottom row of tiles, and against each side of the screen.
hat.FLOOR, hat.LEFT, hat.RIGHT = 6 * 8, 1 * 8, 14 * 8
hat.BUDGET = { work = 70000, stack = 96 }

-- The pixels moved in each frame, when a direction is held from rest: the pauses between steps of
-- one pixel shrink from three frames to none, and only then come steps of two.
hat.RUN_UP = { 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 2, 2 }

function hat.place(game, x, y)
  game.vars.hat.x, game.vars.hat.y = x, y
end

-- Leaves the title for a level, by way of the first one's rack.
function hat.start(game, level)
  game:tap("a")
  if level and level > 1 then
    game.vars.level = level - 1
    hat.place(game, hat.RIGHT, hat.FLOOR)
    game:run(1)
  end
end

-- Starts on the floor of a level with nothing in it.
function hat.start_in_the_open(game, x)
  hat.start(game)
  game:budget(hat.BUDGET)
  for row = 1, 6 do
    for column = 1, 14 do
      game.vars.tiles[row][column] = "EMPTY"
    end
  end
  hat.place(game, x or 3 * hat.TILE, hat.FLOOR)
  game:run(1)
end

-- The same, and gives the hat as a body to measure.
function hat.body(game)
  hat.start_in_the_open(game)
  return game:body { x = "hat.x", y = "hat.y" }
end

-- Runs some frames, and gives the change in one of the hat's fields during each.
function hat.changes(game, field, frames)
  local changes = {}
  for frame = 1, frames do
    local before = game.vars.hat[field]
    game:run(1)
    changes[frame] = game.vars.hat[field] - before
  end
  return changes
end

-- Runs until the hat lands, and gives its greatest height above the floor.
function hat.peak(game)
  local peak = hat.FLOOR - game.vars.hat.y
  repeat
    game:run(1)
    peak = math.max(peak, hat.FLOOR - game.vars.hat.y)
  until game.vars.hat.footing == "GROUND"
  return peak
end

return hat
