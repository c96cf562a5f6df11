# The packages that a layer may use without saying POSIX, and the headers of each.

set(PORTABLE_HEADERS_jansson     jansson.h jansson_config.h)
set(PORTABLE_HEADERS_libelf      gelf.h libelf.h elf.h)
set(PORTABLE_HEADERS_libpcre2-8  pcre2.h)
set(PORTABLE_HEADERS_libutf8proc utf8proc.h)
set(PORTABLE_HEADERS_yaml-0.1    yaml.h)

# Sets `result` to the headers of `package`.
function(portable_headers result package)
  if(NOT DEFINED PORTABLE_HEADERS_${package})
    message(FATAL_ERROR "Only a POSIX layer may use ${package}, unless it builds for WebAssembly "
                        "and is added to ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  set(${result} ${PORTABLE_HEADERS_${package}} PARENT_SCOPE)
endfunction()
