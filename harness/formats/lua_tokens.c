#include "formats/lua_tokens.h"

#include <ctype.h>
#include <string.h>

#define KEYWORDS                                                                                   \
  "and break do else elseif end false for function goto if in local nil not or repeat return "     \
  "then true until while"

static bool is_digit(char c) { return isdigit((unsigned char)c); }
static bool is_in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

static void advance(token_scanner_t *scanner) {
  if (scanner->at < scanner->end) scanner->line += *scanner->at++ == '\n';
}

/* The size of "[==[" or "]==]" here, or 0. */
static size_t long_bracket_size(const char *at, char bracket) {
  size_t equals = *at == bracket ? strspn(at + 1, "=") : 0;
  return *at == bracket && at[1 + equals] == bracket ? equals + 2 : 0;
}

static bool skip_long_text(token_scanner_t *scanner) {
  size_t size = long_bracket_size(scanner->at, '[');
  if (size == 0) return false;
  scanner->at += size;
  while (scanner->at < scanner->end && long_bracket_size(scanner->at, ']') != size)
    advance(scanner);
  if (scanner->at < scanner->end) scanner->at += size;
  return true;
}

static void skip_spaces_and_comments(token_scanner_t *scanner) {
  for (;;) {
    while (isspace((unsigned char)*scanner->at)) advance(scanner);
    if (scanner->at[0] != '-' || scanner->at[1] != '-') return;
    scanner->at += 2;
    if (skip_long_text(scanner)) continue;
    while (scanner->at < scanner->end && *scanner->at != '\n') scanner->at++;
  }
}

static void skip_quoted(token_scanner_t *scanner) {
  char quote = *scanner->at++;
  for (; scanner->at < scanner->end && *scanner->at != quote; advance(scanner))
    if (*scanner->at == '\\') advance(scanner);
  advance(scanner);
}

static void skip_number(token_scanner_t *scanner) {
  const char *exponents = tolower((unsigned char)scanner->at[1]) == 'x' ? "pP" : "eE";
  for (const char *at; is_in_name(*(at = scanner->at)) || *at == '.';)
    scanner->at += 1 + (strchr(exponents, *at) && (at[1] == '+' || at[1] == '-'));
}

static size_t symbol_size(const char *at) {
  if (strncmp(at, "...", 3) == 0) return 3;
  bool is_doubled = *at && at[1] == *at && strchr("=.:/<>", *at);
  return is_doubled || (*at && at[1] == '=' && strchr("~<>", *at)) ? 2 : 1;
}

static token_kind_t skip_token(token_scanner_t *scanner) {
  const char *at = scanner->at;
  if (at == scanner->end) return TOKEN_END;
  if (skip_long_text(scanner)) return TOKEN_STRING;
  if (*at == '"' || *at == '\'') {
    skip_quoted(scanner);
    return TOKEN_STRING;
  }
  if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
    skip_number(scanner);
    return TOKEN_NUMBER;
  }
  if (*at & 0x80) {
    while ((*++scanner->at & 0xC0) == 0x80) continue;
    return TOKEN_FOREIGN;
  }
  while (is_in_name(*scanner->at)) scanner->at++;
  if (scanner->at > at) return TOKEN_NAME;
  scanner->at += symbol_size(at);
  return TOKEN_SYMBOL;
}

token_t token_scan(token_scanner_t *scanner) {
  skip_spaces_and_comments(scanner);
  token_t token = {.line = scanner->line, .start = scanner->at};
  token.kind = skip_token(scanner);
  token.size = (size_t)(scanner->at - token.start);
  if (token.kind == TOKEN_NAME && token_is(&token, KEYWORDS)) token.kind = TOKEN_KEYWORD;
  return token;
}

bool token_is(const token_t *token, const char *words) {
  if (token->kind == TOKEN_END) return false;
  for (const char *word = words, *end = words; *word; word = end + (*end == ' ')) {
    for (end = word; *end && *end != ' ';) end++;
    if (*word == *token->start && (size_t)(end - word) == token->size &&
        memcmp(word, token->start, token->size) == 0)
      return true;
  }
  return false;
}

bool tokens_are_one_name(const token_t *a, const token_t *b) {
  return a->kind == TOKEN_NAME && b->kind == TOKEN_NAME && a->size == b->size &&
         memcmp(a->start, b->start, a->size) == 0;
}

int token_depth(const token_t *token) {
  if (token->kind == TOKEN_SYMBOL) return token_is(token, "( [ {") - token_is(token, ") ] }");
  if (token->kind != TOKEN_KEYWORD) return 0;
  return token_is(token, "function if do repeat") - token_is(token, "end until");
}

const token_t *token_partner(const token_t *token) {
  int step = token_depth(token);
  for (int depth = step; depth != 0 && token->kind != TOKEN_END; depth += token_depth(token))
    token += step;
  return token;
}
