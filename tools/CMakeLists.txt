hashlanes_need(fmt)
hashlanes_need(CLI11)
find_package(Threads REQUIRED)

add_library(hashlanes-sum STATIC
    sum/console.cpp
    sum/file_list.cpp
    sum/identity.cpp
    sum/method.cpp
    sum/names.cpp
    sum/parts.cpp
    sum/selection.cpp
    sum/text.cpp
    sum/tool.cpp
    sum/cli/arguments.cpp
    sum/cli/choose_method.cpp
    sum/cli/key_file.cpp
    sum/cli/manual.cpp
    sum/cli/option_table.cpp
    sum/engine/engine.cpp
    sum/engine/input.cpp
    sum/engine/one_stream.cpp
    sum/engine/progress.cpp
    sum/engine/relay.cpp
    sum/engine/work_queue.cpp
    sum/engine/worker.cpp
    sum/manifest/armour.cpp
    sum/manifest/line.cpp
    sum/manifest/records.cpp
    sum/manifest/scanner.cpp
    sum/modes/audit.cpp
    sum/modes/check.cpp
    sum/modes/expect.cpp
    sum/modes/output_file.cpp
    sum/modes/remarks.cpp
    sum/modes/write.cpp)
if(WIN32)
    target_sources(hashlanes-sum PRIVATE sum/os/windows.cpp)
    target_compile_definitions(hashlanes-sum PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
else()
    target_sources(hashlanes-sum PRIVATE
        sum/os/cpu_quota.cpp sum/os/posix_files.cpp sum/os/posix_process.cpp)
    target_compile_definitions(hashlanes-sum PRIVATE _FILE_OFFSET_BITS=64 _TIME_BITS=64)
endif()
target_compile_definitions(hashlanes-sum PRIVATE HASHLANES_VERSION="${PROJECT_VERSION}")
target_include_directories(hashlanes-sum PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hashlanes-sum
    PUBLIC hashlanes::hashlanes
    PRIVATE fmt::fmt-header-only CLI11::CLI11 Threads::Threads)

# Loading a shared C++ runtime takes longer than hashing a small file.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed)
check_linker_flag(CXX "${static_runtime}" HASHLANES_CAN_LINK_RUNTIME)
option(HASHLANES_STATIC_RUNTIME "Link the C++ runtime into the tools" ${HASHLANES_CAN_LINK_RUNTIME})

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
