# cmake -DSITE=FOLDER -P NoteSize.cmake
# The progress bar needs the program's size, which a host that compresses does not tell.
file(SIZE ${SITE}/program.wasm PROGRAM_BYTES)
configure_file(${SITE}/index.html ${SITE}/index.html @ONLY)
