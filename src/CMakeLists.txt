if(MSVC) # It cannot use the address of a DLL's data in a constant expression, as the headers do.
    set(hashlanes_library_type STATIC)
endif()
add_library(hashlanes ${hashlanes_library_type}
    aes_circuit.cpp
    any.cpp
    c_api.cpp
    error.cpp
    hex.cpp
    saved_state.cpp
    wipe_stack.cpp
    algorithms/crc.cpp
    algorithms/cubehash.cpp
    algorithms/highwayhash.cpp
    algorithms/lemac.cpp
    algorithms/md5.cpp
    algorithms/multimixer.cpp
    algorithms/petitmac.cpp
    algorithms/sha1.cpp
    algorithms/sha256.cpp
    algorithms/sha512.cpp
    cpu/features.cpp
    cpu/probe.cpp
    dispatch/choice.cpp
    dispatch/dispatch.cpp
    dispatch/profiles.cpp
    lanes/prefix.cpp
    lanes/scheduler.cpp)
add_library(hashlanes::hashlanes ALIAS hashlanes)

target_compile_features(hashlanes PUBLIC cxx_std_20)
target_include_directories(hashlanes
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(hashlanes PROPERTIES
    CXX_EXTENSIONS OFF
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF) # Target regions rely on their own translation units.

get_target_property(library_type hashlanes TYPE)
if(library_type STREQUAL "STATIC_LIBRARY")
    target_compile_definitions(hashlanes PRIVATE HASHLANES_BUILDING_STATIC)
    set_target_properties(hashlanes PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()
set_target_properties(hashlanes PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

if(MSVC)
    target_compile_options(hashlanes PRIVATE /Gy /Gw /Zc:preprocessor /constexpr:steps10000000)
    if(HASHLANES_OPTIMIZE_KERNELS)
        # Debug's run-time checks cannot be combined with optimisation.
        string(REPLACE "/RTC1" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
        string(REPLACE "/Od" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
        string(REPLACE "/Ob0" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
        target_compile_options(hashlanes PRIVATE /O2)
    endif()
else()
    # Sections let the linker drop the kernels of algorithms that a program does not use.
    target_compile_options(hashlanes PRIVATE -ffunction-sections -fdata-sections)
    # Otherwise a kernel's speed varies by 10% with where the linker puts it.
    target_compile_options(hashlanes PRIVATE -falign-functions=64)
    if(HASHLANES_OPTIMIZE_KERNELS)
        target_compile_options(hashlanes PRIVATE -O2)
    endif()
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Arm and POWER it reorders before it allocates registers, and makes the lanes spill.
    target_compile_options(hashlanes PRIVATE -fno-schedule-insns)
    # MD5's short loops gain 3%.
    set_source_files_properties(algorithms/md5.cpp PROPERTIES
        COMPILE_OPTIONS "-falign-loops=64;-falign-jumps=32")
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers with aligned moves to a stack that Windows does not align (GCC bug
    # 54412). The assembler can make them unaligned, unless link-time optimisation bypasses it.
    target_compile_options(hashlanes PRIVATE -Wa,-muse-unaligned-vector-move -fno-lto)
endif()
