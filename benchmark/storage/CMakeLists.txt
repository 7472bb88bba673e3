# For time_tools.py. The tests of the tools use slow-storage too.

add_library(slow-storage MODULE slow_storage.cpp)
set_target_properties(slow-storage PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_compile_options(slow-storage PRIVATE -fno-sanitize=all)
target_link_options(slow-storage PRIVATE -fno-sanitize=all LINKER:--as-needed)
target_link_libraries(slow-storage PRIVATE ${CMAKE_DL_LIBS})

if(HASHLANES_BUILD_BENCHMARK)
    add_executable(read-floor read_floor.cpp)
    target_link_libraries(read-floor PRIVATE Threads::Threads)
endif()
