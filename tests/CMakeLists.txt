# Every unit/test_*.c and every */test_*.py is a test, found by its name.

find_package(Python3 COMPONENTS Interpreter)
pkg_check_modules(check IMPORTED_TARGET check)
if(NOT Python3_FOUND OR NOT check_FOUND)
  message(STATUS "The tests need Check and Python 3, so only the program will be built")
  return()
endif()
get_property(layers GLOBAL PROPERTY PHOBOS_LAYERS)

file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_support EXCLUDE REGEX "/test_[^/]*$")
add_library(unit_support STATIC ${unit_support})
target_link_libraries(unit_support PUBLIC ${layers} PkgConfig::check)
target_compile_definitions(unit_support PUBLIC _XOPEN_SOURCE=700)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} unit_support)
  # Check's macros are not written for these two.
  target_compile_options(${name} PRIVATE -Wno-pedantic -Wno-conversion)
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(unit/${name} PROPERTIES ENVIRONMENT CK_DEFAULT_TIMEOUT=120)
endforeach()

# This one makes allocations fail, by standing between the libraries and the allocator.
target_link_options(test_assembly_memory PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)

# Runs the Python test `script` on the executable `program`, under the name `prefix` + its own.
function(add_script_test prefix script program)
  string(REGEX REPLACE "\\.py$" "" name ${prefix}${script})
  get_filename_component(folder ${script} DIRECTORY)
  get_filename_component(module ${script} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PHOBOS=${program};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endfunction()

file(GLOB script_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(script ${script_tests})
  add_script_test("" ${script} ${CMAKE_BINARY_DIR}/phobos)
endforeach()

add_test(NAME conformance COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/check.py
         --sim "'${CMAKE_BINARY_DIR}/phobos' mars")

# Every fuzz/fuzz_NAME.c is a libFuzzer target. An ordinary build makes it a test instead, which runs
# the files in fuzz/NAME/: the seeds, and each input that once found a fault.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source ${fuzz_targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${layers})
  target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700)
  if(PHOBOS_SANITIZE MATCHES fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE fuzz/replay.c)
    string(REPLACE fuzz_ fuzz/ folder ${name})
    file(GLOB inputs CONFIGURE_DEPENDS ${folder}/*)
    if(inputs)
      add_test(NAME ${folder} COMMAND ${name} ${inputs})
    endif()
  endif()
endforeach()

# phobos_refusing is phobos with a Host that refuses each request once, and with runs cut into a few
# steps at a time. It must pass the same tests.
add_executable(phobos_refusing ${PROJECT_SOURCE_DIR}/sim/cli/main.c resuming/refusing.c
               debug/small_budgets.c)
target_link_libraries(phobos_refusing cli)
target_link_options(phobos_refusing PRIVATE
                    -Wl,--wrap=session_new,--wrap=session_free,--wrap=session_advance
                    -Wl,--wrap=debugger_advance)
add_test(NAME resuming/conformance
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/check.py
         --sim "'${CMAKE_CURRENT_BINARY_DIR}/phobos_refusing' mars")
foreach(script cli/test_services.py devices/test_grading.py devices/test_piped.py
               grade/test_judging.py measure/test_cache.py measure/test_trace.py)
  add_script_test(resuming/ ${script} ${CMAKE_CURRENT_BINARY_DIR}/phobos_refusing)
endforeach()

# phobos_eager is phobos with a JIT that compiles everything at once. So must it.
add_executable(phobos_eager ${PROJECT_SOURCE_DIR}/sim/cli/main.c jit/eager.c)
target_link_libraries(phobos_eager cli)
target_link_options(phobos_eager PRIVATE -Wl,--wrap=machine_use_jit)
add_test(NAME eager/conformance
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/check.py
         --sim "'${CMAKE_CURRENT_BINARY_DIR}/phobos_eager' mars")
foreach(script dap/test_time.py debug/test_line_by_line.py devices/test_piped.py
               elf/test_compiled.py games/test_dots_endgames.py grade/test_calls.py)
  add_script_test(eager/ ${script} ${CMAKE_CURRENT_BINARY_DIR}/phobos_eager)
endforeach()
