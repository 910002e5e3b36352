cmake_minimum_required(VERSION 3.18)
project(embedding CXX C)

find_package(Gnuradio 3.10 REQUIRED COMPONENTS analog blocks)
find_package(gnuradio-modclass REQUIRED)

add_executable(embedding embedding.cc)
target_link_libraries(embedding gnuradio::gnuradio-modclass gnuradio::gnuradio-analog gnuradio::gnuradio-blocks)
