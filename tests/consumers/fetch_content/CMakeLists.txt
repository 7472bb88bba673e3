cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(hashlanes GIT_REPOSITORY ${HASHLANES_URL} GIT_TAG ${HASHLANES_COMMIT})
FetchContent_MakeAvailable(hashlanes)

include(../examples.cmake)
