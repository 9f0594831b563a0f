# Compiles the window's font into TARGET, from Debian's JetBrains Mono or conda-forge's Source Code Pro. For another
# monospaced font, set FRAGSTEP_FONT, FRAGSTEP_BOLD_FONT and FRAGSTEP_FONT_LICENCE.
function(fragstep_embed_fonts target)
  set(search PATH_SUFFIXES fonts share/fonts/truetype/jetbrains-mono share/fonts/jetbrains-mono-fonts share/fonts/TTF)
  find_file(FRAGSTEP_FONT NAMES JetBrainsMono-Regular.ttf SourceCodePro-Regular.ttf ${search} REQUIRED)
  string(REPLACE "-Regular." "-Bold." bold ${FRAGSTEP_FONT})
  set(FRAGSTEP_BOLD_FONT ${bold} CACHE FILEPATH "The window's bold font")

  # conda leaves a package's licence in its download cache, and records where that is.
  if(FRAGSTEP_FONT MATCHES "^(.*)/fonts/SourceCodePro-Regular")
    file(GLOB records ${CMAKE_MATCH_1}/conda-meta/font-ttf-source-code-pro-*.json)
    foreach(record IN LISTS records)
      file(READ ${record} json)
      string(JSON package GET "${json}" extracted_package_dir)
      find_file(FRAGSTEP_FONT_LICENCE LICENSE.md PATHS ${package}/info/licenses NO_DEFAULT_PATH)
    endforeach()
  elseif(FRAGSTEP_FONT MATCHES "^(.*)/fonts/truetype/jetbrains-mono/")
    find_file(FRAGSTEP_FONT_LICENCE copyright PATHS ${CMAKE_MATCH_1}/doc/fonts-jetbrains-mono NO_DEFAULT_PATH)
  endif()
  if(NOT FRAGSTEP_FONT_LICENCE)
    message(WARNING "The licence of ${FRAGSTEP_FONT} was not found. Set FRAGSTEP_FONT_LICENCE before you distribute.")
  endif()

  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  set(names kRegularFont kBoldFont)
  set(files ${FRAGSTEP_FONT} ${FRAGSTEP_BOLD_FONT})
  foreach(name file IN ZIP_LISTS names files)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/fonts/${name}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${source} -P ${script})
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()
