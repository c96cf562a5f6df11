# Language level, warnings and sanitizers for everything that is built.

option(PHOBOS_WERROR "Treat compiler warnings as errors" OFF)
set(PHOBOS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")

add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-missing-field-initializers
  # Guest floating point rounds after every operation, so a*b+c must never become one.
  -ffp-contract=off -fno-math-errno)
if(PHOBOS_WERROR)
  add_compile_options(-Werror)
endif()
if(PHOBOS_SANITIZE)
  add_compile_definitions(PHOBOS_SANITIZED)
  add_compile_options(-g -fsanitize=${PHOBOS_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PHOBOS_SANITIZE})
endif()

# The checks' loop is a tenth slower whenever its dispatch happens to lie across two cache lines, and
# packing its pairs of words into vectors costs more than storing each.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(sim/analysis/checks/quick/loop.c PROPERTIES COMPILE_OPTIONS
    "-falign-labels=16;-fno-tree-slp-vectorize")
endif()
