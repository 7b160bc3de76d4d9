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
target_compile_definitions(ubhunt-opt PRIVATE _GNU_SOURCE UBHUNT_LLVM_MAJOR=${llvm_major})
target_include_directories(ubhunt-opt SYSTEM PRIVATE ${llvm_flags})
target_compile_options(ubhunt-opt PRIVATE -fno-sanitize=all -g0)
target_link_libraries(ubhunt-opt PRIVATE ${static_libraries} ${system_libraries} stdc++ m)
target_link_options(ubhunt-opt PRIVATE -fno-sanitize=all --ld-path=${lld} -no-pie -Wl,--gc-sections -Wl,--as-needed)

file(CREATE_LINK ubhunt-opt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ubhunt-llc SYMBOLIC)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ubhunt-llc DESTINATION bin)

# A linked program does not say which source file each function came from, but the static libraries do.
list(TRANSFORM static_libraries REPLACE ".*/" "")
set(function_index ${PROJECT_BINARY_DIR}/share/ubhunt/llvm-functions.txt)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ubhunt)
execute_process(COMMAND ${LLVM_TOOLS}/llvm-nm --defined-only --no-weak --format=just-symbols ${static_libraries}
  WORKING_DIRECTORY ${llvm_library_directory} OUTPUT_FILE ${function_index} ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${function_index} DESTINATION share/ubhunt)
