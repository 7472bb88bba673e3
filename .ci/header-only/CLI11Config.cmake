include(${CMAKE_CURRENT_LIST_DIR}/offer.cmake)
offer(CLI11::CLI11 CLI)
