if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>) # The time goes into compiling, not running.
endif()

add_library(known-answers OBJECT support/known_answers.cpp support/vector_file.cpp)
target_include_directories(known-answers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(known-answers PUBLIC hashlanes::hashlanes)

add_executable(check-vectors programs/check_vectors.cpp)
target_link_libraries(check-vectors PRIVATE known-answers hashlanes::hashlanes)

# For valgrind or MemorySanitizer; build it by name.
add_executable(constant-time EXCLUDE_FROM_ALL programs/constant_time.cpp)
target_include_directories(constant-time PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(constant-time PRIVATE hashlanes::hashlanes)

option(HASHLANES_VECTORS_ONLY "Build no test that needs Catch2" OFF)
if(HASHLANES_VECTORS_ONLY)
    add_test(NAME vectors COMMAND check-vectors ${CMAKE_CURRENT_SOURCE_DIR}/vectors)
    return()
endif()

find_package(Threads REQUIRED)
add_executable(first-call-race programs/first_call_race.cpp)
target_link_libraries(first-call-race PRIVATE hashlanes::hashlanes Threads::Threads)
add_test(NAME first-call-race COMMAND first-call-race)

hashlanes_need(fmt)
hashlanes_need(Catch2)
if(TARGET Catch2::Catch2WithMain AND NOT (Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3))
    add_library(catch-main INTERFACE)
    target_link_libraries(catch-main INTERFACE Catch2::Catch2WithMain)
    target_compile_definitions(catch-main INTERFACE HASHLANES_CATCH2_VERSION=3)
else()
    add_library(catch-main STATIC support/catch2_main.cpp)
    target_link_libraries(catch-main PUBLIC Catch2::Catch2)
    target_compile_definitions(catch-main PUBLIC HASHLANES_CATCH2_VERSION=2)
    target_compile_options(catch-main PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>) # A third of the time.
endif()

add_executable(unit-tests
    library/api_test.cpp
    library/batch_test.cpp
    library/c_api_test.cpp
    library/choice_test.cpp
    library/column_test.cpp
    library/constexpr_test.cpp
    library/cpu_test.cpp
    library/crc_test.cpp
    library/memory_test.cpp
    library/saved_state_test.cpp
    library/streaming_test.cpp
    library/vectors_test.cpp)
target_include_directories(unit-tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(unit-tests PRIVATE
    HASHLANES_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors")
target_link_libraries(unit-tests PRIVATE
    known-answers hashlanes::hashlanes catch-main fmt::fmt-header-only)
add_test(NAME units COMMAND unit-tests)

include(files_and_tools.cmake)
