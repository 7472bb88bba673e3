add_executable(files-tests
    files/cpu_quota_test.cpp files/hash_files_test.cpp files/relay_test.cpp files/window_test.cpp)
target_include_directories(files-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(files-tests PRIVATE hashlanes::files hashlanes-os catch-main)
add_test(NAME files COMMAND files-tests)

if(NOT HASHLANES_BUILD_TOOLS)
    return()
endif()

target_sources(unit-tests PRIVATE tools/diff_test.cpp tools/units_test.cpp)
target_link_libraries(unit-tests PRIVATE hashlanes-sum)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_library(faulty-io MODULE programs/faulty_io.cpp)
    set_target_properties(faulty-io PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    target_compile_options(faulty-io PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
    target_link_options(faulty-io PRIVATE -fno-sanitize=all)
    target_link_libraries(faulty-io PRIVATE ${CMAKE_DL_LIBS})
endif()

# With clang and -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS, build this target by name.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(fuzz-manifest EXCLUDE_FROM_ALL programs/fuzz_manifest.cpp)
    target_link_libraries(fuzz-manifest PRIVATE hashlanes-sum)
    target_link_options(fuzz-manifest PRIVATE -fsanitize=fuzzer)
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(suites basics)
if(UNIX)
    list(APPEND suites archive damage engine forms gnu guide manifests model options parts released seals storage trees)
endif()
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
foreach(suite IN LISTS suites)
    add_test(NAME tools.${suite} COMMAND ${Python3_EXECUTABLE} -B -X utf8 -m unittest test_${suite}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tools)
    set_tests_properties(tools.${suite} PROPERTIES
        ENVIRONMENT "HASHLANES_BIN=${PROJECT_BINARY_DIR}/bin;HASHLANES_EMULATOR=${emulator}")
endforeach()
