# The WebAssembly modules.

# Makes NAME.wasm, and NAME-notices.txt with the licences of all that the linker copied into it.
function(wasm_module name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_compile_definitions(${name} PRIVATE PHOBOS_VERSION="${PROJECT_VERSION}")
  # With the stack first, an overflow traps and does not run into the data.
  target_link_options(${name} PRIVATE
    LINKER:--stack-first,-z,stack-size=${STACK_BYTES},--strip-debug,-Map=${name}.map)
  add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${name}-notices.txt
    COMMAND sh ${PROJECT_SOURCE_DIR}/packaging/notices.sh ${name}.map ${PHOBOS_WASM_SOURCES}
            > ${name}-notices.txt)
endfunction()

# engine.wasm: the two servers, for a host that has no files and no console.
file(GLOB engine_sources CONFIGURE_DEPENDS sim/wasm/*.c)
set(STACK_BYTES 1048576)
wasm_module(engine ${engine_sources})
target_link_libraries(engine layer::protocol)
target_link_options(engine PRIVATE -mexec-model=reactor)

# phobos.wasm: the command line, for ide/node. That calls main itself, and copies a process by its
# memory and its stack pointer. With at most 2 GiB, no address seems negative to it.
set(STACK_BYTES 8388608)
wasm_module(phobos sim/cli/main.c)
target_link_libraries(phobos layer::cli)
target_link_options(phobos PRIVATE -mexec-model=reactor LINKER:--max-memory=2147483648
  LINKER:--export=__main_void,--export=__stack_pointer,--export=buffer_extend
  LINKER:--allow-undefined-file=${CMAKE_CURRENT_LIST_DIR}/library-imports.txt)

archive_source(phobos)
add_custom_target(source_archive ALL DEPENDS phobos-source.tar.gz)
