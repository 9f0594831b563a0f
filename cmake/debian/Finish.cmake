# CPack runs this on the staged files, for what Debian's policy asks beyond `cmake --install`.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/fragstep/changelog "fragstep (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source. Its git history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(GLOB manuals ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${share}/doc/fragstep/changelog ${manuals} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/fragstep COPYONLY)
