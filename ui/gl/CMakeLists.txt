find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
find_library(EGL_LIBRARY EGL REQUIRED)

add_library(fragstep_gl STATIC)
fragstep_configure(fragstep_gl)
fragstep_add_folders(fragstep_gl .)
target_include_directories(fragstep_gl SYSTEM PRIVATE ${EGL_INCLUDE_DIR})
target_link_libraries(fragstep_gl PUBLIC fragstep_interpreter PRIVATE fragstep_glad ${EGL_LIBRARY})
