# Finds LLVM, Z3, jansson, GLib, libelf, libseccomp and ICU, as the targets llvm_c, z3_c, jansson_c and PkgConfig::NAME.
#
# LLVM is asked through llvm-config. Its CMake package would demand the development files of everything that
# LLVM was built with, which the shared library does not need.

set(LLVM_DIR "" CACHE PATH "An LLVM's lib/cmake/llvm, or its prefix (default: LLVM 22)")
if(LLVM_DIR)
  find_program(llvm_config llvm-config PATHS ${LLVM_DIR}/bin ${LLVM_DIR}/../../../bin ${LLVM_DIR}/../bin
               NO_DEFAULT_PATH NO_CACHE)
else()
  find_program(llvm_config NAMES llvm-config-22 llvm-config NO_CACHE)
endif()
if(NOT llvm_config)
  message(FATAL_ERROR "No llvm-config was found. Run ./dev build, or set LLVM_DIR.")
endif()

function(ask_llvm variable)
  execute_process(COMMAND ${llvm_config} ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask_llvm(LLVM_VERSION --version)
if(LLVM_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "ubhunt is built with LLVM 19 or later, not ${LLVM_VERSION}. Older ones are tested with --opt.")
endif()
string(REGEX MATCH "^[0-9]+" llvm_major ${LLVM_VERSION})
message(STATUS "Using LLVM ${LLVM_VERSION}")
ask_llvm(LLVM_TOOLS --bindir)
ask_llvm(llvm_flags --cppflags)
ask_llvm(llvm_library_directory --libdir)
ask_llvm(llvm_linkage --shared-mode)
separate_arguments(llvm_flags UNIX_COMMAND "${llvm_flags}")
list(FILTER llvm_flags INCLUDE REGEX "^-I")
list(TRANSFORM llvm_flags REPLACE "^-I" "")

# A shared LLVM is opened at run time. Only a static one is linked.
add_library(llvm_c INTERFACE)
target_include_directories(llvm_c SYSTEM INTERFACE ${llvm_flags})
if(llvm_linkage STREQUAL "static")
  ask_llvm(llvm_libraries --ldflags --libs --system-libs)
  separate_arguments(llvm_libraries UNIX_COMMAND "${llvm_libraries}")
  target_link_libraries(llvm_c INTERFACE ${llvm_libraries} stdc++)
  target_compile_definitions(llvm_c INTERFACE UBHUNT_STATIC_LLVM UBHUNT_LLVM_LIBRARY="")
else()
  ask_llvm(llvm_library --libfiles)
  get_filename_component(llvm_library ${llvm_library} REALPATH)
  target_link_libraries(llvm_c INTERFACE ${CMAKE_DL_LIBS})
  target_compile_definitions(llvm_c INTERFACE UBHUNT_LLVM_LIBRARY="${llvm_library}")
endif()

function(find_c_library name)
  find_path(${name}_INCLUDE_DIR ${name}.h PATH_SUFFIXES ${name} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name}_c INTERFACE)
  target_include_directories(${name}_c SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name}_c INTERFACE ${${name}_LIBRARY})
endfunction()

find_c_library(z3)
find_c_library(jansson)
find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)

# libFuzzer comes with clang, under either of two names.
function(find_libfuzzer variable name)
  foreach(file libclang_rt.${name}.a libclang_rt.${name}-${CMAKE_SYSTEM_PROCESSOR}.a)
    foreach(prefix "" lib/linux/)
      execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${prefix}${file} OUTPUT_VARIABLE path
                      OUTPUT_STRIP_TRAILING_WHITESPACE)
      if(IS_ABSOLUTE "${path}" AND EXISTS "${path}")
        set(${variable} ${path} PARENT_SCOPE)
      endif()
    endforeach()
  endforeach()
endfunction()

find_libfuzzer(LIBFUZZER fuzzer)
find_libfuzzer(LIBFUZZER_WITHOUT_MAIN fuzzer_no_main)
if(NOT LIBFUZZER OR NOT LIBFUZZER_WITHOUT_MAIN)
  unset(LIBFUZZER)
  message(STATUS "This compiler has no libFuzzer: ubhunt-libfuzzer is left out, and ubfuzz will not be guided by coverage")
endif()
