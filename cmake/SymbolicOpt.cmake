# Builds ubhunt-opt, where LLVM's static libraries and lld are installed.

find_library(opt_driver libLLVMOptDriver.a PATHS ${llvm_library_directory} NO_DEFAULT_PATH NO_CACHE)
find_program(lld NAMES ld.lld ld.lld-22 HINTS ${LLVM_TOOLS} NO_CACHE)
if(NOT opt_driver OR NOT lld OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(STATUS "ubhunt-opt needs x86-64, lld and libLLVMOptDriver.a: without it, bugs in the linked LLVM get no location")
  return()
endif()

file(GLOB static_libraries ${llvm_library_directory}/libLLVM*.a)
ask_llvm(system_libraries --link-static --system-libs)
separate_arguments(system_libraries UNIX_COMMAND "${system_libraries}")
list(FILTER system_libraries EXCLUDE REGEX "xml2|edit|curl|ffi|pfm") # opt uses none of these

add_executable(ubhunt-opt tools/ubhunt-opt.c)
target_compile_definitions(ubhunt-opt PRIVATE UBHUNT_LLVM_MAJOR=${llvm_major})
target_compile_options(ubhunt-opt PRIVATE -fno-sanitize=all -g0)
target_link_libraries(ubhunt-opt PRIVATE ${static_libraries} ${system_libraries} stdc++ m)
# In a symbol table only the local symbols say which source file they come from, so all are made local.
target_link_options(ubhunt-opt PRIVATE -fno-sanitize=all --ld-path=${lld} -no-pie -Wl,--gc-sections -Wl,--as-needed
  -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/local-symbols.map)
