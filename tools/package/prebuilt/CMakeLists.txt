# Stands in for the top-level CMakeLists.txt to fill a wheel from the finished
# build in $CUPLUMB_PREBUILT, so that the files released are the files tested.
cmake_minimum_required(VERSION 3.25)
project(cuplumb-prebuilt LANGUAGES NONE)

if(NOT EXISTS "$ENV{CUPLUMB_PREBUILT}/bin/cuplumb")
  message(FATAL_ERROR "CUPLUMB_PREBUILT is '$ENV{CUPLUMB_PREBUILT}', which holds no bin/cuplumb")
endif()
install(SCRIPT "$ENV{CUPLUMB_PREBUILT}/cmake_install.cmake")
