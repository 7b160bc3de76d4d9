# What is installed, and the Debian package of it. Man pages and completion come from each command's --help.

include(GNUInstallDirs)
set_target_properties(${commands} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${commands} ubhunt-libopt)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ubhunt-libllc DESTINATION bin)
if(LIBFUZZER)
  install(TARGETS ubhunt-libfuzzer)
endif()
if(TARGET ubhunt-opt)
  install(PROGRAMS $<TARGET_FILE:ubhunt-opt> TYPE BIN) # unlike a target, this is never stripped
endif()
install(DIRECTORY corpus/bugs DESTINATION share/ubhunt PATTERN index.html EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES packaging/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _ubhunt)

set(ubgen_summary "generate LLVM IR that is dense with undef and poison")
set(ubcheck_summary "check that one LLVM function refines another")
set(ubrun_summary "run a program in LLVM IR, and stop at undefined behaviour")
set(ubreduce_summary "shrink a file on which LLVM's optimizer fails")
set(ubfuzz_summary "hunt for bugs in LLVM's optimizer")
set(ubcorpus_summary "keep a corpus of bugs in LLVM's optimizer")

find_program(HELP2MAN help2man)
if(NOT HELP2MAN)
  message(STATUS "There is no help2man: man pages are left out")
endif()
foreach(command ${commands})
  install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${command})
  if(HELP2MAN)
    add_custom_command(OUTPUT ${command}.1 DEPENDS ${command} packaging/see-also.h2m VERBATIM
                       COMMAND ${HELP2MAN} --no-info "--name=${${command}_summary}" --version-string=${PROJECT_VERSION}
                               "--source=ubhunt ${PROJECT_VERSION}" --include=${PROJECT_SOURCE_DIR}/packaging/see-also.h2m
                               --output=${command}.1 $<TARGET_FILE:${command}>)
    add_custom_target(${command}_man ALL DEPENDS ${command}.1)
    install(FILES ${PROJECT_BINARY_DIR}/${command}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ubhunt project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer and test-case reducer for LLVM's optimizer")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It finds miscompilations, shrinks each to a few instructions, and drafts a report and a test.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS llvm-${llvm_major}) # its library is opened at run time, and its opt confirms each bug
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lld-${llvm_major}, libc6-dev") # to run what llc compiles
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-${llvm_major}, qemu-user, libc6-dev-arm64-cross, libgcc-s1-arm64-cross, libc6-dev-riscv64-cross, libgcc-s1-riscv64-cross")
set(CPACK_STRIP_FILES ON)
include(CPack)
