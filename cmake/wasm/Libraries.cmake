# The libraries that the layers use, built for WebAssembly from Debian's source packages. Each is
# the target wasm_NAME, where NAME is what CMakeLists.txt calls it. Their own build systems would
# spend minutes on probing a system that is always the same, so its answers are written here and
# in config/.

set(PHOBOS_WASM_SOURCES ${CMAKE_BINARY_DIR}/sources CACHE PATH "Where source packages are kept")

# wasm_library(NAME SOURCE-PACKAGE SOURCES glob... [EXCEPT regex] [HEADERS folder...]
#              [PRIVATE_HEADERS folder...] [COPY from to...] [DEFINE macro...] [USES name...])
#
# Paths are relative to the source package. COPY puts a template where it will be found, under the
# name that configuring would have given it.
function(wasm_library name package)
  cmake_parse_arguments(THE "" "EXCEPT" "SOURCES;HEADERS;PRIVATE_HEADERS;COPY;DEFINE;USES" ${ARGN})
  set(root ${PHOBOS_WASM_SOURCES}/${package})
  if(NOT EXISTS ${root})
    message(STATUS "Fetching the source of ${package}")
    execute_process(COMMAND sh ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/debian-source.sh ${package}
                            ${PHOBOS_WASM_SOURCES} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  while(THE_COPY)
    list(POP_FRONT THE_COPY from to)
    configure_file(${root}/${from} ${root}/${to} COPYONLY)
  endwhile()
  foreach(paths THE_SOURCES THE_HEADERS THE_PRIVATE_HEADERS)
    list(TRANSFORM ${paths} PREPEND ${root}/)
  endforeach()
  file(GLOB sources ${THE_SOURCES})
  if(THE_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${THE_EXCEPT}")
  endif()

  add_library(wasm_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  # The notices are found by the names of the archives in a link map.
  set_target_properties(wasm_${name} PROPERTIES C_EXTENSIONS ON COMPILE_OPTIONS -w
                        PREFIX "" OUTPUT_NAME ${package} ARCHIVE_OUTPUT_DIRECTORY debian)
  target_include_directories(wasm_${name} SYSTEM INTERFACE ${THE_HEADERS})
  target_include_directories(wasm_${name} PRIVATE
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config/${package} ${THE_PRIVATE_HEADERS} ${THE_HEADERS})
  target_compile_definitions(wasm_${name} PRIVATE ${THE_DEFINE})
  list(TRANSFORM THE_USES PREPEND wasm_)
  target_link_libraries(wasm_${name} PRIVATE ${THE_USES})
endfunction()

wasm_library(libutf8proc utf8proc SOURCES utf8proc.c HEADERS .)

wasm_library(jansson jansson SOURCES src/*.c HEADERS src android DEFINE HAVE_CONFIG_H)

wasm_library(yaml-0.1 libyaml SOURCES src/*.c HEADERS include
  DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="0.2")

wasm_library(libpcre2-8 pcre2 SOURCES src/pcre2_*.c HEADERS src
  EXCEPT "_(dftables|fuzzsupport|jit_match|jit_misc|jit_test|printint|ucptables)\\.c$"
  COPY src/config.h.generic src/config.h src/pcre2.h.generic src/pcre2.h
       src/pcre2_chartables.c.dist src/pcre2_chartables.c
  DEFINE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)

wasm_library(libelf elfutils HEADERS libelf PRIVATE_HEADERS lib
  SOURCES libelf/*.c EXCEPT "(compress|update|nlist)[a-z_]*\\.c$"
  DEFINE HAVE_CONFIG_H _GNU_SOURCE _WASI_EMULATED_MMAN)
target_link_libraries(wasm_libelf PRIVATE wasi-emulated-mman)

wasm_library(csv libcsv SOURCES libcsv.c HEADERS .)

# zlib's functions are imported, and ide/node/zlib.ts serves them. Its two headers lie among glibc's,
# which must stay out of sight, so they get a folder of their own.
find_path(ZLIB_HEADERS zlib.h PATHS /usr/include REQUIRED)
file(COPY ${ZLIB_HEADERS}/zlib.h ${ZLIB_HEADERS}/zconf.h DESTINATION ${CMAKE_BINARY_DIR}/zlib)
add_library(wasm_zlib INTERFACE)
target_include_directories(wasm_zlib SYSTEM INTERFACE ${CMAKE_BINARY_DIR}/zlib)

wasm_library(libpng libpng1.6 SOURCES png*.c EXCEPT "pngtest"
  HEADERS . COPY scripts/pnglibconf.h.prebuilt pnglibconf.h USES zlib)
target_include_directories(wasm_libpng SYSTEM INTERFACE ${CMAKE_CURRENT_LIST_DIR}/config/libpng1.6)

wasm_library(bz2 bzip2 HEADERS . DEFINE _WASI_EMULATED_SIGNAL
  SOURCES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)

wasm_library(lz4 lz4 SOURCES lib/lz4.c HEADERS lib)

wasm_library(lzma xz-utils SOURCES src/liblzma/*/*.c HEADERS src/liblzma/api
  EXCEPT "(encoder.*|tablegen|_small|_mt|hardware_.*|outqueue|string_conversion)\\.c$"
  PRIVATE_HEADERS src/common src/liblzma/check src/liblzma/common src/liblzma/delta src/liblzma/lz
                  src/liblzma/lzma src/liblzma/rangecoder src/liblzma/simple
  DEFINE HAVE_CONFIG_H)

wasm_library(zstd libzstd SOURCES lib/common/*.c lib/decompress/*.c HEADERS lib
  DEFINE ZSTD_DISABLE_ASM)

wasm_library(libarchive libarchive SOURCES libarchive/archive_*.c libarchive/xxhash.c HEADERS libarchive
  EXCEPT "(_disk|windows|_acl_|_match|_extract|_program|write_add_filter_|write_set_format_[^z]).*\\.c$"
  DEFINE HAVE_CONFIG_H USES zlib bz2 lz4 lzma zstd)
