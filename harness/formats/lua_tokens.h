/* Splits Lua source into tokens. Any bytes will do: Lua itself reports what is wrong with them. */
#pragma once

#include "base/problem.h"

typedef enum {
  TOKEN_END,
  TOKEN_NAME,
  TOKEN_KEYWORD,
  TOKEN_NUMBER,
  TOKEN_STRING, /* With its quotes or brackets. */
  TOKEN_SYMBOL,
  TOKEN_FOREIGN, /* One character that is not ASCII. */
} token_kind_t;

typedef struct {
  token_kind_t kind;
  int line; /* Where it starts. */
  const char *start;
  size_t size;
} token_t;

/* The text must have a zero byte after its end. */
typedef struct {
  const char *at, *end;
  int line;
} token_scanner_t;

/* Skips spaces and comments. */
token_t token_scan(token_scanner_t *scanner);

/* Whether it is one of the words, which are parted by single spaces: "== ~=". */
bool token_is(const token_t *token, const char *words);
bool tokens_are_one_name(const token_t *a, const token_t *b);
/* 1 if it opens a bracket or a block, -1 if it closes one, and otherwise 0. */
int token_depth(const token_t *token);
/* In an array with a TOKEN_END at each end: the token that closes or opens this one's bracket or
 * block, or the TOKEN_END on that side. Any other token is its own partner. */
const token_t *token_partner(const token_t *token);
