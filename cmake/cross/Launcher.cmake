# The script `start` in the build folder runs this build's fragstep on the machine that built it.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/start CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:fragstep>' \"$@\"\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
