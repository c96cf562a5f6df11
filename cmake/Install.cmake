# What `cmake --install` and the Debian package hold.

include(GNUInstallDirs)

# The manual page is made from --help, so the two cannot disagree.
add_custom_command(OUTPUT phobos.1.gz
  COMMAND sh ${PROJECT_SOURCE_DIR}/packaging/manual.sh $<TARGET_FILE:phobos> > phobos.1
  COMMAND gzip -9nf phobos.1
  DEPENDS phobos packaging/manual.sh packaging/manual.awk)
add_custom_target(manual ALL DEPENDS phobos.1.gz)

set(shared ${CMAKE_INSTALL_DATADIR})
install(TARGETS phobos)
install(FILES ${CMAKE_BINARY_DIR}/phobos.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/phobos.bash DESTINATION ${shared}/bash-completion/completions RENAME phobos)
install(FILES packaging/phobos.zsh DESTINATION ${shared}/zsh/vendor-completions RENAME _phobos)
install(FILES packaging/phobos.fish DESTINATION ${shared}/fish/vendor_completions.d)
install(DIRECTORY games examples DESTINATION ${shared}/phobos USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # A system that leaves documentation out still keeps a file of this name.
  install(FILES ${CMAKE_BINARY_DIR}/NOTICES.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
  install(FILES ${CMAKE_BINARY_DIR}/phobos-source.tar.gz DESTINATION ${shared}/phobos)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The phobos project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ncurses-base, tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3) # for the judge of one example assignment
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "phobos assembles and runs MIPS programs written for MARS, explains their\nmistakes, debugs them forwards and backwards, and grades a class in batch.")
if(NOT PHOBOS_IS_STATIC)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
