set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# GCC 12's other thread model has no std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine)

# A group's one unit has more sections than a plain object file can hold. The stack is as large as Linux's.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-mbig-obj -DNOMINMAX")
# With no optimisation there are so many sections that MinGW's assembler and archiver take minutes.
set(CMAKE_CXX_FLAGS_NONE_INIT -Og)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
