hashlanes_need(fmt)
hashlanes_need(CLI11)

add_library(hashlanes-sum STATIC
    sum/cli/arguments.cpp
    sum/cli/choose_method.cpp
    sum/cli/key_file.cpp
    sum/cli/manual.cpp
    sum/cli/option_table.cpp
    sum/cli/tool.cpp
    sum/commands/audit.cpp
    sum/commands/check.cpp
    sum/commands/checking.cpp
    sum/commands/destination.cpp
    sum/commands/diff.cpp
    sum/commands/expect.cpp
    sum/commands/feed.cpp
    sum/commands/head_start.cpp
    sum/commands/load.cpp
    sum/commands/survey.cpp
    sum/commands/tree_feed.cpp
    sum/commands/update.cpp
    sum/commands/write.cpp
    sum/manifest/armour.cpp
    sum/manifest/escapes.cpp
    sum/manifest/forms.cpp
    sum/manifest/frame.cpp
    sum/manifest/pasted.cpp
    sum/manifest/records.cpp
    sum/manifest/scanner.cpp
    sum/manifest/signs.cpp
    sum/manifest/standing.cpp
    sum/manifest/writer.cpp
    sum/methods/answers.cpp
    sum/methods/method.cpp
    sum/methods/parts.cpp
    sum/methods/selection.cpp
    sum/methods/text.cpp
    sum/report/console.cpp
    sum/report/judge.cpp
    sum/report/output_file.cpp
    sum/report/progress.cpp
    sum/report/quoting.cpp
    sum/report/reporter.cpp
    sum/tree/diff.cpp
    sum/tree/filter.cpp
    sum/tree/folder.cpp
    sum/tree/foresight.cpp
    sum/tree/inputs.cpp
    sum/tree/listing.cpp
    sum/tree/names.cpp
    sum/tree/scope.cpp
    sum/tree/walk.cpp)
if(WIN32)
    target_sources(hashlanes-sum PRIVATE sum/os/windows.cpp)
    target_link_libraries(hashlanes-sum PRIVATE bcrypt shlwapi)
else()
    target_sources(hashlanes-sum PRIVATE sum/os/posix.cpp)
endif()
target_compile_definitions(hashlanes-sum PRIVATE HASHLANES_VERSION="${PROJECT_VERSION}")
# Nothing is formatted by locale, and the code for that would slow every start. The first
# definition is for fmt 11 and the second for older ones.
target_compile_definitions(hashlanes-sum PRIVATE FMT_USE_LOCALE=0 FMT_STATIC_THOUSANDS_SEPARATOR=44)
target_include_directories(hashlanes-sum PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hashlanes-sum
    PUBLIC hashlanes::files hashlanes-os
    PRIVATE fmt::fmt-header-only CLI11::CLI11 Threads::Threads)

# Loading a shared C++ runtime takes longer than hashing a small file.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed)
check_linker_flag(CXX "${static_runtime}" HASHLANES_CAN_LINK_RUNTIME)
include(CMakeDependentOption)
cmake_dependent_option(HASHLANES_STATIC_RUNTIME "Link the C++ runtime into the tools" ON
    "HASHLANES_CAN_LINK_RUNTIME;NOT BUILD_SHARED_LIBS" OFF)

foreach(tool IN ITEMS lemacsum cubesum hwhsum lanesum)
    add_executable(${tool} ${tool}.cpp)
    target_link_libraries(${tool} PRIVATE hashlanes-sum)
    if(HASHLANES_STATIC_RUNTIME)
        target_link_options(${tool} PRIVATE ${static_runtime} $<$<BOOL:${MINGW}>:-static>)
    endif()
    if(HASHLANES_INSTALL)
        install(TARGETS ${tool})
    endif()

    # Each tool writes its own man page and completion, so it has to run here.
    if(UNIX AND NOT CMAKE_CROSSCOMPILING)
        set(man ${CMAKE_CURRENT_BINARY_DIR}/${tool}.1)
        set(completion ${CMAKE_CURRENT_BINARY_DIR}/${tool}.bash)
        add_custom_command(TARGET ${tool} POST_BUILD
            COMMAND ${tool} --generate=man > ${man}
            COMMAND ${tool} --generate=bash > ${completion}
            BYPRODUCTS ${man} ${completion})
        if(HASHLANES_INSTALL)
            install(FILES ${man} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
            install(FILES ${completion} RENAME ${tool}
                DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
        endif()
    endif()
endforeach()
