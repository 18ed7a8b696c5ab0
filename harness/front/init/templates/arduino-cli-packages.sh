arduino-cli core update-index
arduino-cli core install arduino:avr
if needs_arduboy_package; then
  url=https://raw.githubusercontent.com/MrBlinky/Arduboy-homemade-package/master
  url=$url/package_arduboy_homemade_index.json
  arduino-cli core update-index --additional-urls "$url"
  arduino-cli core install --additional-urls "$url" arduboy-homemade:avr
fi
