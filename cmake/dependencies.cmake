# hashlanes_need(<package>) finds an installed package, or else fetches a pinned release.

function(hashlanes_fetch package repository tag)
    include(FetchContent)
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
        GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM)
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
    hashlanes_fetch(fmt fmtlib/fmt 11.0.2)
endfunction()

function(hashlanes_fetch_CLI11)
    hashlanes_fetch(CLI11 CLIUtils/CLI11 v2.4.2)
endfunction()

function(hashlanes_fetch_Catch2)
    hashlanes_fetch(Catch2 catchorg/Catch2 v3.7.1)
endfunction()

function(hashlanes_fetch_benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_WERROR OFF CACHE BOOL "")
    hashlanes_fetch(benchmark google/benchmark v1.9.1)
endfunction()
