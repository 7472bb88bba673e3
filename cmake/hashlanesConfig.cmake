include(CMakeFindDependencyMacro)
find_dependency(Threads) # For hashlanes::files.
include(${CMAKE_CURRENT_LIST_DIR}/hashlanesTargets.cmake)
