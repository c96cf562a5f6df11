# layer(FOLDER [POSIX] [USES layer...] [PACKAGES pkg-config-name...] [LIBRARIES name...])
#
# Makes a library of the sources in FOLDER, named after its last part. Headers are included as
# "layer/header.h". Each layer has an include root of its own, so including a layer that is not
# reached through USES fails to compile. A layer sees only ISO C unless it says POSIX.
# LIBRARIES are those that have no pkg-config file.

find_package(PkgConfig REQUIRED)

function(layer folder)
  cmake_parse_arguments(LAYER "POSIX" "" "USES;PACKAGES;LIBRARIES" ${ARGN})
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")

  set(root ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${name} SYMBOLIC)

  add_library(${name} STATIC ${sources})
  # Layers are linked by alias, since target_link_libraries takes "debug" for a keyword.
  add_library(layer::${name} ALIAS ${name})
  list(TRANSFORM LAYER_USES PREPEND layer::)
  target_include_directories(${name} PUBLIC ${root})
  target_link_libraries(${name} PUBLIC ${LAYER_USES} m)
  if(LAYER_POSIX)
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
  endif()

  foreach(package ${LAYER_PACKAGES})
    pkg_check_modules(${package} REQUIRED ${package})
    target_include_directories(${name} SYSTEM PUBLIC ${${package}_INCLUDE_DIRS})
    target_link_libraries(${name} PUBLIC ${${package}_LDFLAGS})
    set_property(GLOBAL APPEND PROPERTY PHOBOS_STATIC_LIBRARIES ${${package}_STATIC_LDFLAGS})
  endforeach()
  foreach(library ${LAYER_LIBRARIES})
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(${name} PUBLIC -l${library})
    set_property(GLOBAL APPEND PROPERTY PHOBOS_STATIC_LIBRARIES -l${library})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY PHOBOS_LAYERS layer::${name})
endfunction()
