cmake_minimum_required(VERSION 3.18)
project(phobos VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "MARS-compatible MIPS assembler, simulator, debugger and grader")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
include(cmake/Notices.cmake)
include(cmake/Static.cmake)

# The architecture. Each folder is a library that can include only the folders named after USES.
layer(asm/support      PACKAGES libutf8proc)
layer(asm/isa          USES support)
layer(asm/diagnostics  USES support)
layer(asm/program      USES isa diagnostics)
layer(asm/source       USES program)
layer(asm/assemble     USES source)
layer(asm/formats      USES source PACKAGES libelf)
layer(sim/machine      USES program)
layer(sim/system       USES machine)
layer(sim/analysis     USES system)
layer(sim/session      USES analysis assemble formats)
layer(sim/debug        USES session)
layer(sim/judge        USES session PACKAGES yaml-0.1 libpcre2-8 jansson)
layer(sim/protocol     USES debug judge PACKAGES jansson)
layer(sim/platform POSIX USES system source)
layer(sim/classroom POSIX USES judge platform PACKAGES jansson libarchive LIBRARIES csv
                          NATIVE_PACKAGES gumbo)
layer(sim/terminal POSIX USES debug platform NATIVE_PACKAGES libedit ncursesw)
layer(sim/cli    POSIX USES terminal classroom protocol PACKAGES libpng)
embed_files(classroom sim/classroom)
target_compile_definitions(cli PUBLIC PHOBOS_VERSION="${PROJECT_VERSION}")

if(PHOBOS_WASM)
  include(cmake/wasm/Modules.cmake)
  return()
endif()

foreach(program phobos phobos_bare)
  add_executable(${program} sim/cli/main.c)
  target_link_libraries(${program} cli)
  link_statically(${program})
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL Linux) # elsewhere the libraries are shared, and not in the program
  enable_language(ASM)
  embed_notices(phobos phobos_bare)
endif()

include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING AND EXISTS ${PROJECT_SOURCE_DIR}/tests) # phobos-source.tar.gz has none
  add_subdirectory(tests)
endif()
