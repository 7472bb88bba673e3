include(${CMAKE_CURRENT_LIST_DIR}/offer.cmake)
offer(Catch2::Catch2 catch2)
