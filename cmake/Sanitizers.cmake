if(FRAGSTEP_SANITIZE)
  add_compile_options(-fsanitize=${FRAGSTEP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FRAGSTEP_SANITIZE})
  # An index past a vector's size but within its capacity is invisible to ASan.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # Once the kernels are inlined, these checks take minutes to compile. ASan still sees each of their accesses.
  list(APPEND fragstep_simd_options -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr,function)
  list(APPEND fragstep_simd_options -fno-sanitize-address-use-after-scope -U_GLIBCXX_ASSERTIONS)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(TRANSFORM fragstep_simd_options REPLACE ",function$" "")
  endif()
endif()

if(FRAGSTEP_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
