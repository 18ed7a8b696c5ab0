-- The game as a whole: the title, the floor's things, and the way to the crown.
firmware "../../build/firmware/doors.elf"

local doors = require "_doors"

scenario("the title gives way by itself after 120 frames", function(game)
  game:run(119)
  expect(game.vars.mode):equals("TITLE")
  expect(game.screen):matches("../../fixtures/doors/title.png")
  game:run(1)
  expect(game.vars.mode):equals("PLAYING")
end)

scenario("the plate opens the closed door", function(game)
  doors.start_at(game, doors.HALL, doors.MIDDLE_X - 7, doors.MIDDLE_Y)
  doors.push(game, 1, "right")
  expect(doors.door(game, doors.HALL, doors.EAST), "6 pixels away"):equals("CLOSED")
  doors.push(game, 1, "right")
  expect(doors.door(game, doors.HALL, doors.EAST), "5 pixels away"):equals("OPEN")
  expect(doors.door(game, doors.HALL, doors.SOUTH)):equals("LOCKED")
end)

scenario("the secret room holds a heart", function(game)
  doors.start_at(game, doors.HOARD, doors.MIDDLE_X, doors.MIDDLE_Y)
  game:run(2)
  expect(game.vars.hero.hearts):equals(3 + 1)
end)

scenario("a bat bites once in 60 frames, and the third bite ends the game", function(game)
  doors.start_at(game, doors.STORE, 30, 30)
  local bat = game.vars.bats[0]
  bat.at.x, bat.at.y, bat.heading.x, bat.heading.y = 30, 30, 0, 0

  game:run(60)
  expect(game.vars.hero.hearts):equals(2)
  game:run(1)
  expect(game.vars.hero.hearts):equals(1)
  game:run(60)
  expect(game.vars.mode):equals("LOST")
  expect(game.screen):matches("../../fixtures/doors/lost.png")
  game:tap("a")
  expect(game.vars.mode):equals("TITLE")
end)

scenario("a recording wins the crown, on time and within budget", function(game)
  game:run(1)
  game:budget(doors.BUDGET)
  local quest = game:measure(function() game:play("../../fixtures/doors/crown.keys") end)

  expect(game.vars.mode):equals("WON")
  expect(game.screen):matches("../../fixtures/doors/won.png")
  expect(quest.period.mean, "cycles a frame"):near(16 * 16000, 100)
  expect(quest):no_slower_than("../../fixtures/doors/crown.baseline", 15)
end)
