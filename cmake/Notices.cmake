# embed_notices(PROGRAM BARE) makes two files in the build folder, and puts both inside PROGRAM:
#
#   NOTICES.txt            the licences of phobos and of each library that the linker copied into it
#   phobos-source.tar.gz   what a user needs to link it with another library, as the LGPL requires
#
# Which libraries those are is known only after linking. So BARE, the same program without the two
# files, is linked first, and the notices are written from its link map.

# Makes phobos-source.tar.gz. A change to the code links PROGRAM again, so depending on it keeps the
# archive up to date.
function(archive_source program)
  file(GLOB_RECURSE build_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cmake/* packaging/*)
  list(APPEND build_files CMakeLists.txt dev LICENSE)
  add_custom_command(OUTPUT phobos-source.tar.gz
    COMMAND ${CMAKE_COMMAND} -E tar czf ${PROJECT_BINARY_DIR}/phobos-source.tar.gz
            asm sim ${build_files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS ${program} ${build_files} sim/cli/notices.S)
endfunction()

function(embed_notices program bare)
  target_link_options(${bare} PRIVATE LINKER:-Map=${bare}.map)
  target_link_options(${program} PRIVATE LINKER:-Map=${program}.map) # for the tests

  add_custom_command(OUTPUT NOTICES.txt
    COMMAND sh ${PROJECT_SOURCE_DIR}/packaging/notices.sh ${bare}.map > NOTICES.draft
    COMMAND ${CMAKE_COMMAND} -E rename NOTICES.draft NOTICES.txt
    DEPENDS ${bare} packaging/notices.sh packaging/relinking.txt LICENSE)

  archive_source(${bare})

  target_sources(${program} PRIVATE sim/cli/notices.S)
  set_source_files_properties(sim/cli/notices.S PROPERTIES OBJECT_DEPENDS
    "${PROJECT_BINARY_DIR}/NOTICES.txt;${PROJECT_BINARY_DIR}/phobos-source.tar.gz")
endfunction()
