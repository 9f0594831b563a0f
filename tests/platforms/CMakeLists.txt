# cmake/cross/run runs the scripts of this folder.
add_executable(write_programs write_programs.cpp ../generator/expressions.cpp ../generator/random_program.cpp)
fragstep_configure(write_programs)
target_compile_options(write_programs PRIVATE -O0)
target_link_libraries(write_programs PRIVATE fragstep_core fragstep_system)
