#include "front/init/github.h"

#include <string.h>
#include <strings.h>

#include "base/array.h"

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-"

static bool skip(const char **at, const char *prefix) {
  if (strncasecmp(*at, prefix, strlen(prefix)) != 0) return false;
  *at += strlen(prefix);
  return true;
}

static bool skip_host(const char **at) {
  static const char *const starts[] = {"https://", "http://", "git://", "ssh://", "git@", "www."};
  for (size_t i = 0; i < COUNT_OF(starts); i++) skip(at, starts[i]);
  return skip(at, "github.com/") || skip(at, "github.com:");
}

bool github_action_of(const char *url, buffer_t *action) {
  if (!skip_host(&url)) return false;
  size_t owner = strspn(url, NAME_CHARACTERS);
  size_t name = owner && url[owner] == '/' ? strspn(url + owner + 1, NAME_CHARACTERS) : 0;
  if (!name) return false;
  const char *end = url + owner + 1 + name, *ref = end;
  if (name > strlen(".git") && strncmp(end - strlen(".git"), ".git", strlen(".git")) == 0)
    end -= strlen(".git");

  bool has_ref = skip(&ref, "/tree/") || skip(&ref, "/releases/tag/");
  size_t size = strspn(ref, has_ref ? NAME_CHARACTERS "/" : "/");
  if (ref[size] && ref[size] != '?' && ref[size] != '#') return false;
  while (size && ref[size - 1] == '/') size--;
  buffer_printf(action, "%.*s@%.*s%s", (int)(end - url), url, (int)size, ref, size ? "" : "main");
  return true;
}
