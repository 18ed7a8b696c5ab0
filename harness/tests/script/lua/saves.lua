-- Saves across versions, on firmware/tests/keeper.h.
local BUILT = "../../../../build/firmware/tests/"
local OLD, NEW = BUILT .. "keeper.elf", BUILT .. "keeper_next.elf"
firmware(NEW)

local function complaint(...) return (select(2, pcall(...))) end

scenario("the next version finds the old save", {
  catches = { BUILT .. "keeper_forgets.elf" },
}, function(game)
  game:reset { firmware = OLD }
  game:run(2)
  game:reset()
  game:run(2)
  game:reset { firmware = NEW }
  game:run(2)
  expect(game.vars.starts):equals { in_eeprom = 3, in_flash = 3 }
  local save = game.flash_save
  expect { #save, save[0], save[1], save[2], save[3] }:equals { 4096, 1, 1, 2, 255 }
  expect(game:last_write("starts.in_flash").where, "found by a replay"):contains("count_in_flash")
end)

scenario("rules, budgets and buttons go on; views and snapshots do not", function(game)
  local vars, starts, snapshot, frames = game.vars, game.vars.starts, game:save(), 0
  game:always("counts", function()
    frames = frames + 1
    return true
  end)
  game:hold("up")
  local measured = game:measure(function() game:run(2) end)
  game:reset { firmware = BUILT .. "keeper.hex", vars = { first = { at = { eeprom = 16 } } } }
  game:run(3)
  expect { frames, game.frame, game.held.up, vars.first }:equals { 5, 3, true, 1 }
  expect(measured.functions.count_in_flash.calls):equals(1)
  expect(complaint(function() return starts.in_flash end)):contains("before game:reset")
  expect(complaint(tostring, starts)):contains("before game:reset")
  expect(complaint(game.restore, game, snapshot)):contains("a snapshot from game:save()")
  game:reset { firmware = OLD }
  game:run()
  expect(vars.starts.in_flash):equals(3)
end)

scenario("mistakes are named", function(game)
  local function change() game:reset { firmware = OLD } end
  expect(#game.flash_save):equals(0)
  expect(complaint(function() return game.flash_save[0] end)):contains("has no FX save")
  expect(complaint(game.save_flash, game, "unwritten.bin")):contains("has no FX save")
  expect(complaint(game.measure, game, change)):contains("cannot be changed inside game:measure")
  expect(complaint(game.reset, game, {})):contains("option 'firmware' must be a file's name")
  expect(complaint(game.reset, game, { firmwar = OLD })):contains("did you mean 'firmware'?")
  game:run()
  expect(complaint(function() return game.flash_save[4096] end)):contains("from 0 to 4095")
  expect(complaint(function() game.flash_save[0] = 1 end)):contains("cannot be assigned")
end)
