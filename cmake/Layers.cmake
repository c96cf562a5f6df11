# layer(FOLDER [POSIX] [USES layer...] [PACKAGES pkg-config-name...] [LIBRARIES name...]
#       [NATIVE_PACKAGES pkg-config-name...])
#
# Makes a library of the sources in FOLDER, named after its last part. Headers are included as
# "layer/header.h". Each layer has an include root of its own, so including a layer that is not
# reached through USES fails to compile. A layer sees only ISO C unless it says POSIX.
# LIBRARIES are those that have no pkg-config file.
#
# A subfolder called posix is only for the native program, as are NATIVE_PACKAGES, and one called node
# only for WebAssembly. There, packages come from wasm/Libraries.cmake.

if(PHOBOS_WASM)
  include(${CMAKE_CURRENT_LIST_DIR}/wasm/Libraries.cmake)
  set(OTHER_SYSTEM posix)
else()
  set(OTHER_SYSTEM node)
  find_package(PkgConfig REQUIRED)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/PortablePackages.cmake)

# macOS and the BSDs show all their functions, unless such macros make them hide some.
if(CMAKE_SYSTEM_NAME MATCHES "Darwin|BSD|DragonFly")
  set(POSIX_MACROS NCURSES_WIDECHAR=1)
else()
  set(POSIX_MACROS _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
endif()

# For tests/layers: a line for each layer that is not POSIX, with its folder and the headers of the
# packages that it declares or reaches through USES.
set(PORTABLE_LAYERS_FILE ${CMAKE_BINARY_DIR}/portable-layers.txt)
file(WRITE ${PORTABLE_LAYERS_FILE} "")

function(list_portable_layer name folder uses packages)
  set(all_headers "")
  foreach(used ${uses})
    get_target_property(headers ${used} PACKAGE_HEADERS)
    if(headers STREQUAL headers-NOTFOUND)
      message(FATAL_ERROR "${folder} uses the POSIX ${used}, so it must say POSIX too")
    endif()
    list(APPEND all_headers ${headers})
  endforeach()
  foreach(package ${packages})
    portable_headers(headers ${package})
    list(APPEND all_headers ${headers})
  endforeach()
  list(REMOVE_DUPLICATES all_headers)
  set_target_properties(${name} PROPERTIES PACKAGE_HEADERS "${all_headers}")
  string(JOIN " " line ${folder} ${all_headers})
  file(APPEND ${PORTABLE_LAYERS_FILE} "${line}\n")
endfunction()

function(link_installed name packages libraries)
  foreach(package ${packages})
    pkg_check_modules(${package} REQUIRED ${package})
    target_include_directories(${name} SYSTEM PUBLIC ${${package}_INCLUDE_DIRS})
    target_link_libraries(${name} PUBLIC ${${package}_LDFLAGS})
    set_property(GLOBAL APPEND PROPERTY PHOBOS_STATIC_LIBRARIES ${${package}_STATIC_LDFLAGS})
  endforeach()
  foreach(library ${libraries})
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(${name} PUBLIC -l${library})
    set_property(GLOBAL APPEND PROPERTY PHOBOS_STATIC_LIBRARIES -l${library})
  endforeach()
endfunction()

function(layer folder)
  cmake_parse_arguments(LAYER "POSIX" "" "USES;PACKAGES;NATIVE_PACKAGES;LIBRARIES" ${ARGN})
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "(^|/)(main\\.c$|${OTHER_SYSTEM}/)")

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
    target_compile_definitions(${name} PRIVATE ${POSIX_MACROS})
  else()
    list_portable_layer(${name} ${folder} "${LAYER_USES}" "${LAYER_PACKAGES}")
  endif()

  if(PHOBOS_WASM)
    foreach(library ${LAYER_PACKAGES} ${LAYER_LIBRARIES})
      target_link_libraries(${name} PUBLIC wasm_${library})
    endforeach()
  else()
    link_installed(${name} "${LAYER_PACKAGES};${LAYER_NATIVE_PACKAGES}" "${LAYER_LIBRARIES}")
  endif()
  set_property(GLOBAL APPEND PROPERTY PHOBOS_LAYERS layer::${name})
endfunction()
