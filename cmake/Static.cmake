# link_statically(TARGET) links a program with no shared libraries, where the system has archives of
# all that the layers use. It then starts in a fraction of the time, and runs on a grading server
# with any libc. Sets PHOBOS_IS_STATIC to whether it did.

include(CheckCSourceCompiles)
option(PHOBOS_STATIC "Link the program statically if that is possible" ON)

function(link_statically target)
  set(PHOBOS_IS_STATIC OFF PARENT_SCOPE)
  if(NOT PHOBOS_STATIC OR PHOBOS_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  get_property(libraries GLOBAL PROPERTY PHOBOS_STATIC_LIBRARIES)
  # libarchive names libxml2 for a format that is never used here.
  list(REMOVE_ITEM libraries -lxml2)
  # libedit needs libbsd, which needs libmd and does not say so.
  if(-lbsd IN_LIST libraries)
    list(APPEND libraries -lmd)
  endif()

  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${libraries})
  check_c_source_compiles("int main(void) { return 0; }" HAVE_STATIC_LIBRARIES)
  if(NOT HAVE_STATIC_LIBRARIES)
    unset(HAVE_STATIC_LIBRARIES CACHE)
    message(STATUS "Some static libraries are missing, so ${target} will use shared ones")
    return()
  endif()

  # An archive must come after all that use it.
  get_property(layers GLOBAL PROPERTY PHOBOS_LAYERS)
  list(REVERSE layers)
  target_link_libraries(${target} ${layers} ${libraries})
  target_link_options(${target} PRIVATE -static -Wl,--gc-sections)
  set(PHOBOS_IS_STATIC ON PARENT_SCOPE)
endfunction()
