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

# Lets `target` include the installed headers of `package` when it is compiled for another system.
# They lie among glibc's, which must stay out of sight, so they get a folder of links.
function(borrow_headers target package)
  set(folder ${CMAKE_BINARY_DIR}/packages/${package})
  file(MAKE_DIRECTORY ${folder})
  pkg_get_variable(installed ${package} includedir)
  # libelf takes elf.h from the C library. wasi-libc is musl without that file, so musl supplies it.
  file(GLOB musl /usr/include/*-linux-musl)
  portable_headers(headers ${package})
  foreach(header ${headers})
    if(header STREQUAL elf.h)
      find_file(${header}_PATH ${header} PATHS ${musl} NO_DEFAULT_PATH REQUIRED)
    else()
      find_file(${header}_PATH ${header} PATHS ${installed} NO_DEFAULT_PATH REQUIRED)
    endif()
    file(CREATE_LINK ${${header}_PATH} ${folder}/${header} SYMBOLIC)
  endforeach()
  target_include_directories(${target} SYSTEM PUBLIC ${folder})
endfunction()
