# A user's project. With FRAGSTEP_URL it fetches fragstep; without, it finds the installed one.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FRAGSTEP_URL)
  include(FetchContent)
  FetchContent_Declare(fragstep GIT_REPOSITORY ${FRAGSTEP_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fragstep)
else()
  find_package(fragstep 0.1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE fragstep::fragstep)
