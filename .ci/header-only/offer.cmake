# Offers one of the host's header-only packages to a cross build, through a folder that holds
# nothing else: /usr/include itself would hide the target's C library.
function(offer target folder)
    set(headers ${CMAKE_BINARY_DIR}/host-headers)
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK /usr/include/${folder} ${headers}/${folder} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
    target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()
