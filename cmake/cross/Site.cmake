# The target `site` fills the folder site/ with all that a host must serve.
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
set(site ${PROJECT_BINARY_DIR}/site)
fragstep_copy_notices(${site}/licences)

# A higher level would run Binaryen, and conda-forge's is older than its Emscripten needs.
set(link_options -O1 -g0 -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -lembind
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -Wl,--strip-debug,--compress-relocations)

add_executable(fragstep_page ${PROJECT_SOURCE_DIR}/app/on_web/main.cpp)
fragstep_configure(fragstep_page COLD)
set_target_properties(fragstep_page PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_libraries(fragstep_page PRIVATE fragstep_shell)
# core/system/on_web/threads.cpp has these.
set(wrapped create join detach mutex_init mutex_lock mutex_trylock mutex_unlock cond_wait cond_timedwait cond_signal
  cond_broadcast)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=pthread_)
target_link_options(fragstep_page PRIVATE ${link_options} ${wrapped} -sJSPI -sJSPI_EXPORTS=fragstep_run_thread
  -sENVIRONMENT=web -sEXPORT_ES6 -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,stackRestore)

file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/web/*)
list(FILTER page_files EXCLUDE REGEX "\\.d\\.ts$")
add_custom_target(site ALL VERBATIM DEPENDS fragstep_page
  COMMAND ${CMAKE_COMMAND} -E copy ${page_files} ${PROJECT_SOURCE_DIR}/assets/desktop/fragstep.svg ${site}
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -P ${CMAKE_CURRENT_LIST_DIR}/NoteSize.cmake)

# The commands run in Node.js, so that WebAssembly's pictures and speed can be compared with the others'.
target_link_options(fragstep PRIVATE ${link_options} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
