# Gives the engine its x86-64 assembler, if Xbyak is there. Without it, every op runs on its own kernel.
option(FRAGSTEP_WITH_XBYAK "Turn straight runs of ops into machine code on x86-64" ON)
if(FRAGSTEP_WITH_XBYAK AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h)
endif()

file(GLOB x86_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/interpreter/engine/assembler/x86/*.cpp)
if(FRAGSTEP_WITH_XBYAK AND XBYAK_INCLUDE_DIR)
  target_include_directories(fragstep_engine SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
  target_compile_definitions(fragstep_engine PUBLIC FRAGSTEP_MACHINE_CODE)
  # Xbyak includes the system's headers, whose macros must not reach other files.
  set_source_files_properties(${x86_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  set_source_files_properties(${x86_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()
