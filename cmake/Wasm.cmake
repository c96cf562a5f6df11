# A toolchain file for WebAssembly, with Debian's clang-19 and wasi-libc. `./dev wasm` uses it.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)

# Left to itself, Debian's clang also searches /usr/include, where glibc's headers are.
set(CMAKE_C_FLAGS_INIT "-nostdlibinc -idirafter /usr/include/wasm32-wasi")

set(PHOBOS_WASM ON)
