# The optional decoders of Pictures.cmake. Their targets bring their own folders of headers.
if(FRAGSTEP_WITH_WEBP)
  set(options ANIM_UTILS CWEBP DWEBP GIF2WEBP IMG2WEBP VWEBP WEBPINFO LIBWEBPMUX WEBPMUX EXTRAS)
  list(TRANSFORM options REPLACE ".+" "WEBP_BUILD_\\0=OFF")
  fragstep_library_of_project(libwebp ${options} WEBP_USE_THREAD=OFF WEBP_ENABLE_SIMD=OFF)
  set(FRAGSTEP_FOLDER_OF_webp_demux_h ${sources}/libwebp/src)
  set(FRAGSTEP_LIBRARY_webp webp)
  set(FRAGSTEP_LIBRARY_webpdemux webpdemux)
endif()

if(FRAGSTEP_WITH_TIFF)
  fragstep_library_of_project(tiff tiff-tools=OFF tiff-tests=OFF tiff-contrib=OFF tiff-docs=OFF tiff-install=OFF cxx=OFF
    webp=OFF)
  set(FRAGSTEP_FOLDER_OF_tiffio_h ${sources}/tiff/libtiff)
  set(FRAGSTEP_LIBRARY_tiff tiff)
endif()

if(FRAGSTEP_WITH_OPENEXR)
  fragstep_library_of_project(imath)
  fragstep_provide(Imath Imath::Imath)
  fragstep_library_of_project(openexr OPENEXR_BUILD_TOOLS=OFF OPENEXR_INSTALL=OFF OPENEXR_INSTALL_TOOLS=OFF
     OPENEXR_INSTALL_EXAMPLES=OFF)
  set(FRAGSTEP_FOLDER_OF_openexr_h ${sources}/openexr/src/lib/OpenEXRCore)
  set(FRAGSTEP_FOLDER_OF_ImathBox_h ${sources}/imath/src/Imath)
  foreach(library OpenEXR OpenEXRCore Iex Imath)
    set(FRAGSTEP_LIBRARY_${library} ${library})
  endforeach()
endif()
