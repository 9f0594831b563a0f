# Defines fragstep_glad, the OpenGL 3.3 core loader. Include it as "ui/toolkit/opengl/opengl.h".
find_program(GLAD_PROGRAM NAMES glad glad2)
if(GLAD_PROGRAM)
  execute_process(COMMAND ${GLAD_PROGRAM} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()

if(glad_help MATCHES "--reproducible" AND NOT glad_help MATCHES "--generator")
  set(glad_folder ${PROJECT_BINARY_DIR}/glad)
  if(NOT EXISTS ${glad_folder}/src/gl.c)
    execute_process(
      COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions "" --out-path ${glad_folder} c
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(fragstep_glad STATIC ${glad_folder}/src/gl.c)
  target_include_directories(fragstep_glad SYSTEM PUBLIC ${glad_folder}/include)
else()
  # Distributions without the generator ship glad 0.1 as a library.
  find_path(GLAD_INCLUDE_DIR glad/glad.h)
  find_library(GLAD_LIBRARY glad)
  if(NOT GLAD_INCLUDE_DIR OR NOT GLAD_LIBRARY)
    message(FATAL_ERROR "The window needs glad (python3-glad on Debian). -DFRAGSTEP_GUI=OFF builds without it.")
  endif()
  add_library(fragstep_glad INTERFACE)
  target_include_directories(fragstep_glad SYSTEM INTERFACE ${GLAD_INCLUDE_DIR})
  target_link_libraries(fragstep_glad INTERFACE ${GLAD_LIBRARY} ${CMAKE_DL_LIBS})
  target_compile_definitions(fragstep_glad INTERFACE FRAGSTEP_GLAD_LIBRARY)
endif()
