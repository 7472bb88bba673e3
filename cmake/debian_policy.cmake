# Run by cpack on the staged files: what Debian asks of a package beyond a plain installation.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/hashlanes)
file(RENAME ${doc}/LICENSE ${doc}/copyright)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog
    "hashlanes (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * CHANGELOG.md in the source lists the changes.\n\n"
    " -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

file(GLOB man_pages ${share}/man/man*/*)
execute_process(COMMAND gzip -9n ${doc}/changelog ${man_pages} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${share} COMMAND_ERROR_IS_FATAL ANY)
