#include <unistd.h>

#include "base/random.h"
#include "base/suggest.h"
#include "os/file.h"
#include "tests/support/support.h"

START_TEST(a_file_comes_back_as_it_was_written) {
  random_t random = {(uint64_t)_i};
  buffer_t written = {0}, read = {0};
  for (uint32_t i = random_below(&random, 9000); i > 0; i--)
    buffer_append(&written, &(uint64_t){random_next(&random)}, 8);
  problem_t problem;
  const char *path = scratch_path("new folder/été/file");
  ck_assert(file_write(path, written.data, written.size, &problem));
  ck_assert(file_read(path, written.size, &read, &problem));
  ck_assert_uint_eq(read.size, written.size);
  ck_assert_mem_eq(buffer_text(&read), buffer_text(&written), written.size);
  buffer_free(&written);
  buffer_free(&read);
}
END_TEST

START_TEST(unreadable_files_are_named_with_the_cause) {
  buffer_t contents = {0};
  problem_t problem;
  ck_assert(!file_read(scratch_path("absent"), 9, &contents, &problem));
  assert_contains(problem.message, "absent: cannot read: No such file");
  ck_assert(!file_read(scratch_path(""), 9, &contents, &problem));
  assert_contains(problem.message, "is a folder");
  ck_assert(!file_read(scratch_text("long", "0123456789"), 9, &contents, &problem));
  assert_contains(problem.message, "long: is too large: 10 bytes, and the limit is 9");
  ck_assert_int_eq(shell("mkfifo $SCRATCH/pipe").status, 0);
  ck_assert(!file_read(scratch_path("pipe"), 9, &contents, &problem));
  assert_contains(problem.message, "pipe: is not a regular file");
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file) {
  const char *path = scratch_text("kept", "old");
  problem_t problem;
  ck_assert(!file_write_buffer(path, &(buffer_t){.failed = true}, &problem));
  ck_assert(!file_write(scratch_path("kept/below"), "new", 3, &problem));
  assert_contains(problem.message, "kept/below: cannot write");
  ck_assert_str_eq(read_text(path), "old");
}
END_TEST

START_TEST(writing_goes_through_a_link) {
  const char *target = scratch_text("target", "old");
  ck_assert_int_eq(symlink(target, scratch_path("link")), 0);
  scratch_text("link", "new");
  ck_assert_str_eq(read_text(target), "new");
}
END_TEST

START_TEST(a_typo_gets_the_nearest_names) {
  const char *const names[] = {"left", "right", "light"};
  problem_t problem;
  ck_assert_int_eq(suggest_choose("word", "right", names, 3, &problem), 1);
  ck_assert_int_eq(suggest_choose("word", "lfet", names, 3, &problem), -1);
  ck_assert_str_eq(problem.message, "unknown word 'lfet'; did you mean 'left'?");
  suggest_choose("word", "Might", names, 3, &problem);
  ck_assert_str_eq(problem.message, "unknown word 'Might'; did you mean 'right' or 'light'?");
  suggest_choose("word", "up", names, 3, &problem);
  ck_assert_str_eq(problem.message, "unknown word 'up'; choose from left, right, light");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_file_comes_back_as_it_was_written, 0, 4);
  tcase_add_test(tests, unreadable_files_are_named_with_the_cause);
  tcase_add_test(tests, a_failed_write_keeps_the_old_file);
  tcase_add_test(tests, writing_goes_through_a_link);
  tcase_add_test(tests, a_typo_gets_the_nearest_names);
}
