cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

find_package(hashlanes 0.1 REQUIRED)

include(../examples.cmake)
