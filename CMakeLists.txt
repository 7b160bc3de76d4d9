cmake_minimum_required(VERSION 3.20)
project(ubhunt VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
option(UBHUNT_WERROR "Treat warnings as errors" OFF)
option(UBHUNT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O3 -g") # assertions stay on
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off $<$<BOOL:${UBHUNT_WERROR}>:-Werror>)

if(UBHUNT_SANITIZE)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

# One library for each folder. Each may use only those before it.
set(below m)
foreach(folder base ir compiler gen oracle triage reduce report workflow fuzz)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/fuzz/libfuzzer/[^/]*$")
  if(NOT llvm_linkage STREQUAL "static")
    list(FILTER sources EXCLUDE REGEX "/compiler/llvm/static.c$")
  endif()
  add_library(ubhunt_${folder} STATIC ${sources})
  target_link_libraries(ubhunt_${folder} PUBLIC ${below})
  set(below ubhunt_${folder})
endforeach()
target_include_directories(ubhunt_base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ubhunt_base PUBLIC _GNU_SOURCE UBHUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ubhunt_base PUBLIC jansson_c PRIVATE PkgConfig::glib PkgConfig::icu PkgConfig::seccomp)
target_link_libraries(ubhunt_compiler PRIVATE llvm_c PkgConfig::elf stdc++)
target_compile_definitions(ubhunt_compiler PRIVATE UBHUNT_LLVM_TOOLS="${LLVM_TOOLS}" UBHUNT_LLVM_RELEASE="${llvm_major}")
if(NOT llvm_linkage STREQUAL "static") # so that the compiler and the linter see this file in every build
  add_library(ubhunt_static_table OBJECT compiler/llvm/static.c)
  target_link_libraries(ubhunt_static_table PRIVATE ubhunt_base llvm_c)
endif()
target_link_libraries(ubhunt_oracle PRIVATE z3_c)
embed_file(ubhunt_oracle library_definitions ${PROJECT_SOURCE_DIR}/oracle/lower/library.ll)
embed_file(ubhunt_oracle harness_driver ${PROJECT_SOURCE_DIR}/oracle/native/driver.ll)
embed_file(ubhunt_oracle harness_watch ${PROJECT_SOURCE_DIR}/oracle/native/watch.ll)
embed_file(ubhunt_report export_configuration ${PROJECT_SOURCE_DIR}/report/export.cfg.py)
embed_file(ubhunt_fuzz page_style ${PROJECT_SOURCE_DIR}/fuzz/store/page/style.css)
foreach(script address table reach)
  embed_file(ubhunt_fuzz page_${script}_script ${PROJECT_SOURCE_DIR}/fuzz/store/page/${script}.js)
endforeach()

# libFuzzer calls its mutator by name, so the guide and the target are never in one program.
if(LIBFUZZER)
  add_executable(ubhunt-libfuzzer fuzz/libfuzzer/target.c)
  target_link_libraries(ubhunt-libfuzzer PRIVATE ${LIBFUZZER} ubhunt_fuzz)
  target_sources(ubhunt_fuzz PRIVATE fuzz/libfuzzer/guide.c fuzz/libfuzzer/counters.c)
  target_compile_definitions(ubhunt_fuzz PRIVATE UBHUNT_LIBFUZZER)
  target_link_libraries(ubhunt_fuzz PRIVATE ${LIBFUZZER_WITHOUT_MAIN} stdc++ pthread dl)
endif()

file(GLOB sources CONFIGURE_DEPENDS tools/*/*.c)
add_library(ubhunt_tools STATIC tools/command.c tools/bug_list.c tools/source.c ${sources})
target_link_libraries(ubhunt_tools PUBLIC ubhunt_fuzz)
set(commands ubgen ubcheck ubrun ubreduce ubfuzz ubcorpus)
foreach(tool ${commands})
  add_executable(${tool} tools/${tool}.c)
  target_link_libraries(${tool} PRIVATE ubhunt_tools)
endforeach()

# LLVM and Z3 allocate so much that this saves a campaign a tenth of its time. The sanitizers bring their own.
find_library(MIMALLOC mimalloc)
if(MIMALLOC AND NOT UBHUNT_SANITIZE)
  target_link_libraries(ubfuzz PRIVATE ${MIMALLOC})
endif()

# These stand in for the opt and the llc of a library that has none.
add_executable(ubhunt-libopt tools/ubhunt-libopt.c)
target_link_libraries(ubhunt-libopt PRIVATE ubhunt_compiler)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ubhunt-libopt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ubhunt-libllc SYMBOLIC)

# The benchmarks and the tests plant bugs with it. It is not installed.
add_executable(ubhunt-plant bench/plant.c)
target_link_libraries(ubhunt-plant PRIVATE ubhunt_tools)

add_custom_target(programs DEPENDS ${commands} ubhunt-libopt ubhunt-plant)
include(cmake/SymbolicOpt.cmake)
foreach(helper ubhunt-opt ubhunt-libfuzzer)
  if(TARGET ${helper})
    add_dependencies(programs ${helper})
  endif()
endforeach()

# The programs look for the corpus at the same place beside them, whether or not they are installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ubhunt)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/bugs ${PROJECT_BINARY_DIR}/share/ubhunt/bugs SYMBOLIC)

include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
