/* The fast engine's backend for x86-64 hosts. */
#pragma once

#include "machine/cpu/backend.h"

extern const backend_t x86_64_backend;
