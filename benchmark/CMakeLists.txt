hashlanes_need(benchmark)

add_executable(hashlanes-bench installed_peers.cpp main.cpp ours.cpp peers.cpp profile.cpp workload.cpp)
target_include_directories(hashlanes-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hashlanes-bench PRIVATE
    hashlanes::hashlanes benchmark::benchmark ${CMAKE_DL_LIBS})

# Peers take part if they happen to be installed.
function(hashlanes_try_peer name header library)
    find_path(${name}_PEER_INCLUDE ${header})
    find_library(${name}_PEER_LIBRARY ${library})
    if(${name}_PEER_INCLUDE AND ${name}_PEER_LIBRARY)
        set_property(SOURCE installed_peers.cpp APPEND PROPERTY COMPILE_DEFINITIONS HAVE_${name})
        target_include_directories(hashlanes-bench SYSTEM PRIVATE ${${name}_PEER_INCLUDE})
        target_link_libraries(hashlanes-bench PRIVATE ${${name}_PEER_LIBRARY})
    endif()
endfunction()

hashlanes_try_peer(OPENSSL openssl/evp.h crypto)
hashlanes_try_peer(HIGHWAYHASH highwayhash/c_bindings.h highwayhash)
hashlanes_try_peer(ISAL isa-l/crc.h isal)
hashlanes_try_peer(IPSEC_MB intel-ipsec-mb.h IPSec_MB)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    hashlanes_try_peer(XXHASH xxh_x86dispatch.h xxhash)
endif()
