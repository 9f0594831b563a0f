# Joins the files of assets/capture into one script, and compiles it into TARGET as fragstep::kRecorderScript.
function(fragstep_embed_recorder_script target)
  file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/capture/*.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  set(script "// Records a WebGL frame for fragstep. Load it before the page's own scripts.\n(() => {\n'use strict';\n")
  foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(APPEND script "${text}\n")
  endforeach()
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/fragstep-capture.js)
  file(WRITE ${joined}.new "${script}})();\n")
  file(COPY_FILE ${joined}.new ${joined} ONLY_IF_DIFFERENT)

  set(source ${CMAKE_CURRENT_BINARY_DIR}/recorder_script.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${joined} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${joined} -DNAME=kRecorderScript -DOUTPUT=${source}
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  target_sources(${target} PRIVATE ${source})
endfunction()
