# The layer over the operating system, which the tools build on too.
add_library(hashlanes-os OBJECT)
if(WIN32)
    target_sources(hashlanes-os PRIVATE os/windows.cpp)
    target_compile_definitions(hashlanes-os PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN)
else()
    target_sources(hashlanes-os PRIVATE os/cpu_quota.cpp os/posix_files.cpp os/posix_limits.cpp)
    target_compile_definitions(hashlanes-os PUBLIC _FILE_OFFSET_BITS=64 _TIME_BITS=64)
endif()
target_include_directories(hashlanes-os PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hashlanes-os PUBLIC hashlanes::hashlanes)

get_target_property(library_type hashlanes TYPE)
string(REPLACE _LIBRARY "" library_type ${library_type})
add_library(hashlanes-files ${library_type}
    batch.cpp
    digest_set.cpp
    hash_files.cpp
    lanes.cpp
    long_file.cpp
    opener.cpp
    pool.cpp
    reader.cpp
    relay.cpp
    window.cpp
    $<TARGET_OBJECTS:hashlanes-os>)
add_library(hashlanes::files ALIAS hashlanes-files)
target_include_directories(hashlanes-files PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hashlanes-files PUBLIC hashlanes::hashlanes PRIVATE Threads::Threads)
set_target_properties(hashlanes-files PROPERTIES
    EXPORT_NAME files
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(library_type STREQUAL "STATIC")
    target_compile_definitions(hashlanes-files PRIVATE HASHLANES_BUILDING_STATIC)
else()
    set_target_properties(hashlanes-files PROPERTIES
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()

foreach(target IN ITEMS hashlanes-os hashlanes-files)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        VISIBILITY_INLINES_HIDDEN ON)
    if(NOT MSVC)
        # A thread that cannot start throws, whatever the program that embeds us prefers.
        target_compile_options(${target} PRIVATE -fexceptions)
    endif()
    if(NOT HASHLANES_INSTALL) # Then only those who link to it pay for building it.
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

if(HASHLANES_INSTALL)
    install(TARGETS hashlanes-files EXPORT hashlanes)
    configure_file(hashlanes-files.pc.in hashlanes-files.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hashlanes-files.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
