# A toolchain file for Debian's cross compilers, with an emulator to run the tests.
#   cmake --toolchain cmake/cross.cmake -DTRIPLE=aarch64-linux-gnu [-DCMAKE_CXX_COMPILER=clang++-19]

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TRIPLE CMAKE_CXX_COMPILER)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${TRIPLE})
set(CMAKE_CXX_COMPILER_TARGET ${TRIPLE})
if(NOT CMAKE_CXX_COMPILER)
    find_program(CMAKE_CXX_COMPILER NAMES ${TRIPLE}-g++-posix ${TRIPLE}-g++ REQUIRED)
endif()

if(TRIPLE MATCHES "mingw")
    set(CMAKE_SYSTEM_NAME Windows)
    set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
    set(CMAKE_CROSSCOMPILING_EMULATOR wine)
elseif(TRIPLE MATCHES "wasi")
    set(CMAKE_SYSTEM_NAME Generic)
    set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fno-exceptions")
    set(CMAKE_CROSSCOMPILING_EMULATOR
        node --no-warnings --experimental-wasi-unstable-preview1
        ${CMAKE_CURRENT_LIST_DIR}/../tests/programs/run_wasi.cjs)
else()
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
    string(REPLACE powerpc ppc qemu_cpu ${CMAKE_SYSTEM_PROCESSOR})
    string(REPLACE i686 i386 qemu_cpu ${qemu_cpu})
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${qemu_cpu})
endif()
