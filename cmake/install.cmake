include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hashlanes)
install(TARGETS hashlanes EXPORT hashlanes)
install(DIRECTORY include/hashlanes TYPE INCLUDE)
install(EXPORT hashlanes NAMESPACE hashlanes:: FILE hashlanesTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(hashlanesConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hashlanesConfig.cmake ${PROJECT_BINARY_DIR}/hashlanesConfigVersion.cmake
    DESTINATION ${package_dir})

# Relative paths, so that an installation can be moved.
file(RELATIVE_PATH include_from_pc
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# What a C program must add to the static library.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(std)?c\\+\\+$")
list(TRANSFORM cxx_runtime PREPEND -l)
list(JOIN cxx_runtime " " cxx_runtime)
configure_file(cmake/hashlanes.pc.in hashlanes.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hashlanes.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(EXISTS /etc/debian_version)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    # Debian requires an address. Whoever publishes a package should give their own.
    set(CPACK_PACKAGE_CONTACT "The hashlanes authors <hashlanes@example.org>" CACHE STRING "Maintainer")
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast hashing library and checksum tools")
    set(CPACK_PACKAGE_DESCRIPTION "A C++20 library, with a C interface, that hashes many messages at once in
SIMD lanes, and tools in the style of sha256sum that are built on it.")
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_policy.cmake)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION utils)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
