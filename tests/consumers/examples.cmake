# What each consumer builds once it has the target. `check` copies the examples here.

foreach(example IN ITEMS digest batch mac hash_table column uploads)
    add_executable(${example} ../${example}.cpp)
    target_link_libraries(${example} PRIVATE hashlanes::hashlanes)
endforeach()

# Its main lives in a shared library.
add_library(shared SHARED ../digest.cpp ../plugin.cpp)
target_link_libraries(shared PRIVATE hashlanes::hashlanes)
set_target_properties(shared PROPERTIES VISIBILITY_INLINES_HIDDEN "${HIDE_INLINES}")
file(WRITE ${CMAKE_BINARY_DIR}/empty.cpp "")
add_executable(through_shared ${CMAKE_BINARY_DIR}/empty.cpp)
target_link_libraries(through_shared PRIVATE shared)

add_executable(misuse ../misuse.cpp)
target_link_libraries(misuse PRIVATE hashlanes::hashlanes)

add_executable(files ../files.cpp)
target_link_libraries(files PRIVATE hashlanes::files)
