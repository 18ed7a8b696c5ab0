-- The phantom door, found by a check that knows nothing of doors or of where to look.
firmware "../../build/firmware/doors.elf"

scenario("nothing snags the hero", { catches = { "../../build/firmware/doors-box.elf" } }, function(game)
  game:tap("a")
  game:body { x = "hero.x", y = "hero.y" }:check { "snag", effort = 10000, shrink = 1000 }
end)
