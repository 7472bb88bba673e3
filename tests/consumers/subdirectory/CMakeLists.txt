cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

add_subdirectory(${HASHLANES_DIR} hashlanes)

include(../examples.cmake)
