# Compiles the window's fonts into TARGET: one for code, a regular and a bold one for the interface, and the Codicons.
# They come from Debian's packages or conda-forge's. docs/building.md lists the variables that name others.

# Sets the cache variable FONT_LICENCE to the notice of the package that holds the file FONT.
function(fragstep_find_font_licence font debian_package conda_package conda_file)
  if(${font}_LICENCE)
    return()
  endif()
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH ITEMS $ENV{CONDA_PREFIX})
    cmake_path(IS_PREFIX prefix ${${font}} NORMALIZE holds_font)
    if(NOT holds_font)
      continue()
    endif()
    # conda leaves a package's licence in its download cache, and records where that is.
    file(GLOB records ${prefix}/conda-meta/${conda_package}-[0-9]*.json)
    foreach(record IN LISTS records)
      file(READ ${record} json)
      string(JSON package GET "${json}" extracted_package_dir)
      file(GLOB notices ${package}/${conda_file})
      set(${font}_LICENCE ${notices} CACHE FILEPATH "The notice that is installed with ${font}")
    endforeach()
    find_file(${font}_LICENCE copyright PATHS ${prefix}/share/doc/${debian_package} NO_DEFAULT_PATH)
    if(${font}_LICENCE)
      return()
    endif()
    unset(${font}_LICENCE CACHE)
  endforeach()
  message(WARNING "The licence of ${${font}} was not found. Set ${font}_LICENCE before you distribute.")
endfunction()

function(fragstep_embed_fonts target)
  set(search PATH_SUFFIXES fonts share/fonts/truetype/jetbrains-mono share/fonts/jetbrains-mono-fonts
    share/fonts/opentype/inter share/fonts/TTF)
  find_file(FRAGSTEP_FONT NAMES JetBrainsMono-Regular.ttf SourceCodePro-Regular.ttf ${search} REQUIRED)
  find_file(FRAGSTEP_TEXT_FONT NAMES Inter-Regular.otf IBMPlexSans-Regular.ttf ${search} REQUIRED)
  string(REPLACE "-Regular." "-SemiBold." bold ${FRAGSTEP_TEXT_FONT})
  set(FRAGSTEP_BOLD_TEXT_FONT ${bold} CACHE FILEPATH "The font of the window's headings")

  # Both Debian and conda-forge have the Codicons only as a part of QtAwesome. conda's file has a version in its name.
  cmake_path(GET FRAGSTEP_TEXT_FONT PARENT_PATH conda_fonts)
  cmake_path(GET conda_fonts PARENT_PATH conda_prefix)
  file(GLOB conda_icons ${conda_prefix}/lib/python*/site-packages/qtawesome/fonts/codicon*.ttf)
  if(conda_icons)
    list(GET conda_icons 0 conda_icons)
    set(FRAGSTEP_ICON_FONT ${conda_icons} CACHE FILEPATH "The Codicons font")
  endif()
  find_file(FRAGSTEP_ICON_FONT codicon.ttf PATH_SUFFIXES share/python-qtawesome/fonts REQUIRED)

  list(APPEND CMAKE_PREFIX_PATH ${conda_prefix})
  fragstep_find_font_licence(FRAGSTEP_FONT fonts-jetbrains-mono font-ttf-source-code-pro info/licenses/LICENSE.md)
  fragstep_find_font_licence(FRAGSTEP_TEXT_FONT fonts-inter font-ttf-ibm-plex-sans info/licenses/LICENSE.txt)
  fragstep_find_font_licence(FRAGSTEP_ICON_FONT python-qtawesome-common qtawesome site-packages/*.dist-info/METADATA)

  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  set(names kCodeFont kTextFont kBoldTextFont kIconFont)
  set(files ${FRAGSTEP_FONT} ${FRAGSTEP_TEXT_FONT} ${FRAGSTEP_BOLD_TEXT_FONT} ${FRAGSTEP_ICON_FONT})
  foreach(name file IN ZIP_LISTS names files)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/fonts/${name}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${source} -P ${script})
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()
