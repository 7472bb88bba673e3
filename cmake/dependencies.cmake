# hashlanes_need(<package>) finds an installed package, or else fetches a pinned release.

function(hashlanes_fetch package repository commit)
    include(FetchContent)
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    set(BUILD_SHARED_LIBS OFF) # They are not installed.
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
        GIT_TAG ${commit} SYSTEM)
    FetchContent_MakeAvailable(${package})
endfunction()

macro(hashlanes_need package)
    find_package(${package} CONFIG QUIET)
    if(NOT ${package}_FOUND)
        cmake_language(CALL hashlanes_fetch_${package})
    endif()
endmacro()

function(hashlanes_fetch_fmt)
    set(FMT_INSTALL OFF CACHE BOOL "")
    hashlanes_fetch(fmt fmtlib/fmt 40626af88bd7df9a5fb80be7b25ac85b122d6c21) # 11.2.0
endfunction()

function(hashlanes_fetch_CLI11)
    hashlanes_fetch(CLI11 CLIUtils/CLI11 6c7b07a878ad834957b98d0f9ce1dbe0cb204fc9) # 2.4.2
endfunction()

function(hashlanes_fetch_Catch2)
    hashlanes_fetch(Catch2 catchorg/Catch2 fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # 3.7.1
endfunction()

function(hashlanes_fetch_benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_WERROR OFF CACHE BOOL "")
    hashlanes_fetch(benchmark google/benchmark c58e6d0710581e3a08d65c349664128a8d9a2461) # 1.9.1
endfunction()
