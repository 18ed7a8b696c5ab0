package=${HARDWARE:-$HOME/Arduino/hardware}/arduboy-homemade
if needs_arduboy_package && [ ! -d "$package" ]; then
  git clone --depth 1 https://github.com/MrBlinky/Arduboy-homemade-package "$package/.source"
  mv "$package/.source/board-package-source" "$package/avr"
fi
