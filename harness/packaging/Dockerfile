# ardujig with Debian's Arduino tools. From the top of the checkout:
#
#   docker build -t ardujig -f harness/packaging/Dockerfile .

FROM debian:12 AS build
WORKDIR /ardujig
COPY Makefile LICENSE ./
COPY harness harness
COPY firmware firmware
COPY docs docs
RUN harness/make/install-packages build && apt-get install -qq --no-install-recommends dpkg-dev \
  && make deb

FROM debian:12-slim
COPY --from=build /ardujig/build/*.deb /tmp/
RUN apt-get update -qq \
  && apt-get install -qq --no-install-recommends /tmp/*.deb arduino-builder arduino-core-avr \
    gcc-avr avr-libc gdb gdb-avr \
  && rm -rf /tmp/*.deb /var/lib/apt/lists/*
ENV LIBRARIES=/libraries
WORKDIR /game
CMD ["ardujig", "test"]
