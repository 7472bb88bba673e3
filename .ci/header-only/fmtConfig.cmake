include(${CMAKE_CURRENT_LIST_DIR}/offer.cmake)
offer(fmt::fmt-header-only fmt FMT_HEADER_ONLY)
