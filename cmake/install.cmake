include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hashlanes)
install(TARGETS hashlanes EXPORT hashlanes)
install(DIRECTORY include/hashlanes TYPE INCLUDE)
# The library has no dependencies, so its exported target is the whole package file.
install(EXPORT hashlanes NAMESPACE hashlanes:: FILE hashlanesConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(hashlanesConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hashlanesConfigVersion.cmake DESTINATION ${package_dir})

# Relative paths, so that an installation can be moved.
file(RELATIVE_PATH include_from_pc
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hashlanes.pc.in hashlanes.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hashlanes.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(EXISTS /etc/debian_version)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The hashlanes authors")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION utils)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
